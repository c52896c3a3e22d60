file_namespaces: [Datei, Bild]
category_namespaces: [Kategorie]
template_namespaces: [Vorlage]

end_matter:
  [Einzelnachweise, Anmerkungen, Literatur, Weblinks, Siehe auch, Quellen, Belege, Fußnoten, Sekundärliteratur,
   Einzelnachweise und Anmerkungen, Anmerkungen und Einzelnachweise]
translation_marks: [Übersetzung]
cache_words:
  - ich mich mir wir uns du dich dir euch er ihn ihm sie ihr ihnen es
  - sein seine seinem seinen seiner seines ihre ihrem ihren ihrer ihres
  - war waren wurde wurden

biography:
  birth_categories: ['^geboren ']
  death_categories: ['^gestorben ']
  person_categories: ['^(mann|frau)$', '^person \(']
  occupation_categories: ['^(autor|politiker|schauspieler|sänger|musiker|komponist|maler|philosoph|fußballspieler)']
  templates: ['^personendaten$']
  headings: ['^leben( und (werk|wirken))?$', '^werdegang$']
  excluded_categories: ['^(fiktive |literarische figur|begriffsklärung|individuelle[rs] )', '^(?!mitglied|person).*(rockband|popband|-band|duo)$']
  excluded_templates: ['^begriffsklärung$']
  excluded_titles: ['^liste ', '\(begriffsklärung\)$']

gender:
  categories:
    female: ['^frau$']
    male: ['^mann$']
    non-binary: ['^nichtbinäre person$']
    intersex: ['^intergeschlechtliche person$']
  pronouns:
    # The plural is "sie" too.
    female: ['sie(?! (?:sind|\w+en)\b)(?<!en sie)']
    male: [er, ihn, ihm]

sentences:
  abbreviations:
    - bzw ca vgl geb gest verh sog ggf evtl inkl insb Nr Bd Bde Hrsg Aufl Abs Mio Mrd Hl hl op engl franz frz lat
    - med phil jur theol rer nat z u d v n s
  # A short number with a dot is an ordinal: am 3. Mai, Friedrich II. von Preußen.
  doubtful_stops: ['\d{1,3}', '\d{1,2}\.?[/–-]\d{1,2}', '[IVX]+', 'usw|etc|Chr|Jh|Jr|Co|a']
  starters:
    - Der Die Das Den Dem Ein Eine Er Sie Es Sein Seine Ihr Ihre Dieser Diese Dieses Im In Am An Auf Aus Bei Mit Nach Von
    - Vor Zu Zum Ab Als Seit Dort Danach Dabei Später Während Auch

formats:
  thousands: '.'
  decimal: ','
  months:
    {1: Januar, 2: Februar, 3: März, 4: April, 5: Mai, 6: Juni,
     7: Juli, 8: August, 9: September, 10: Oktober, 11: November, 12: Dezember}

templates:
  '"': '„{text|1}“{~sprache|ref}'
  zitat: "\n\n„{text|1}“\n\n{~}"
  absatz: "\n\n{~}"
  person: '<{1} >{2}'
  zukunft: ''
  höhe: '{1:number} m'
  kapitälchen, polytonisch: '{1}'

template_patterns:
  '(en|fr|it|es|la|ru|pl|nl|el|grc|pt|sv|cs|hu|tr)s': '{match1:language:lower}< {1}>'

pronunciation_words: [oder, Aussprache, gesprochen, anhören]

silent_templates:
  - 'personendaten|normdaten|hauptartikel|siehe auch|anker|(navigationsleiste|fn).*|sortierung:'
