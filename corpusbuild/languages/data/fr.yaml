file_namespaces: [Fichier]
category_namespaces: [Catégorie]
template_namespaces: [Modèle]

end_matter:
  [Notes et références, Références, Référence, Note, Voir aussi, Bibliographie, Articles connexes, Article connexe,
   Liens externes, Lien externe, Annexes, Annexe, Sources, Source, Pour approfondir, Galerie, Notes et sources]
translation_marks: [Traduction/Référence, Trad/Ref, Traduction/Ref, Traduit de]
cache_words:
  - je me moi nous tu te toi vous il ils elle elles lui eux leur leurs son sa ses
  - était étaient fut furent été

biography:
  birth_categories: ['^naissance (en|à|au|aux|dans|le) ', '^date de naissance (inconnue|incertaine|non renseignée)']
  death_categories: ['^décès (en|à|au|aux|dans|le) ', '^date de décès (inconnue|incertaine|non renseignée)']
  person_categories: ['^(élève|étudiant) (de|du|à)', '^personnalité ',
    # Saints, rulers and writers of old often have no dates, and so no category for them.
    '^(sainte?|bienheureu(x|se)) (catholique|orthodoxe|anglican|chrétien|anglo-saxon|romain|breton|irlandais|byzantin|du |de |des |d'')',
    '^(roi|reine|souveraine?|monarque|empereur|impératrice|pharaon|calife|sultan|évêque|archevêque|abbesse|écrivaine?|poète|poétesse) (?!.*(légend|myth|imaginaire))']
  occupation_categories:
    - '^(écrivain|poète|romanci|acteur|actrice|chanteu|musicien|composit|peintre|artiste|scientifique|philosophe|joueu|footballeu|homme |femme |roi |reine |saint|général)'
  templates:
    - '^infobox (biographie ?2?|écrivain|artiste|footballeur|personnalité \w+|politicien|monarque|pharaon|saint|prélat( \w+)?|scientifique|philosophe|sportif|cinéma \(personnalité\))$'
  headings: ['^(jeunesse|vie privée|éléments biographiques)']
  excluded_categories:
    - '^personnage (de (fiction|roman|film|série|bande dessinée|comics|manga|jeu vidéo|théâtre)|d''animation|créé|fictif)'
    - '^(?!auteur|autrice|écrivain|réalisat|scénariste|romanci|product).* (de fiction|fictif|fictive)$'
    - '^(groupe (de|musical)|duo |homonymie|divinité)'
    - '^(animal|cheval|chien|chat) (célèbre|né|mort)'
  excluded_templates: ['^(homonymie|patronymie)$', '^infobox (personnage|cheval|divinité)']
  excluded_titles: ['^liste ', '\(homonymie\)$', '^(naissances|décès) en ', '^(roi|souverain|empereur|évêque|archevêque) d']

gender:
  # Most masculine names of categories, such as Écrivain français, hold women too.
  categories:
    female:
      - '^(femme|actrice|chanteuse|danseuse|joueuse|nageuse|skieuse|footballeuse|écrivaine|romancière|poétesse|autrice|compositrice|réalisatrice|sculptrice|musicienne|mathématicienne|religieuse|abbesse|reine|impératrice|princesse|duchesse|comtesse|personnalité féminine)\b'
    male: ['^(acteur|chanteur|pape|personnalité masculine|(joueur|coureur|athlète|mannequin) .*masculin)\b']
    non-binary: ['^personnalité non[ -]binaire']
  pronouns:
    female: [elle]
    male: ['il(?! (?:n.)?(?:y |faut|fallait|s.agi|semble|existe))']
  neutral_pronouns: [iel]

sentences:
  abbreviations:
    - M MM Mme Mlle Mgr Me Pr Ste av apr ap env éd vol chap op fig coll dir trad janv févr avr juil oct nov déc p pp t v
  doubtful_stops: ['etc|Jr|Inc|Co|Bros|Ch|Ph|Th|hab']
  starters:
    - Le La Les L' Un Une Des Il Elle Ils Elles On Ce Cet Cette Ces C' Son Sa Ses Leur En Dans Au Aux À Après Avant Puis
    - Mais Pour Par Lors Lorsque Pendant Depuis Selon Cependant Ainsi

formats:
  thousands: ' '
  decimal: ','
  months:
    {1: janvier, 2: février, 3: mars, 4: avril, 5: mai, 6: juin,
     7: juillet, 8: août, 9: septembre, 10: octobre, 11: novembre, 12: décembre}
  first_day: 1er

templates:
  date, date-, date de naissance, date sport, date rapide: '@day_first_date'
  date de décès: '@death_date'
  unité, nombre, nb, num, unité/2: '@quantity'
  euro: '{1:number} €'
  tmp, température: '{1:number} {2}'
  isbn: '(ISBN {1})'
  en langue: 'en {1:language} : {2}'
  lnobr: '{2|1}'
  retrait: '{1}'
  '2': '²'
  '3': '³'
  op. cit.: 'op. cit.'
  p.: 'p.< {1}>'
  millénaire: '{1:ordinal} millénaire'
  -millénaire: '{1:ordinal} millénaire av. J.-C.'
  heure, heures: '{1} h< {2}> || {1} h {2} min {3} s'
  s, s-, siècle: '{1:ordinal} siècle{~2}'
  -s, -s-: '{1:ordinal} siècle av. J.-C.{~2}'
  s mini, s mini-: '{1:ordinal}{~2}'
  s2, s2-, sp, sp-: '@centuries'
  av jc: '<{1} >av. J.-C.'
  ap jc: '<{1} >apr. J.-C.'
  citation, cita, citation étrangère, guillemets: '« {1} »'
  citation bloc: "\n\n« {1} »\n\n{~}"
  lang, langue: '{texte|3|2}< ({trans})>'
  latin, rom, rom-maj, petites capitales, pc, ind: '{1}'
  abréviation, abréviation discrète: '{1}{~3}'
  exp: '{1:raised}'
  # Maintenance tags, which may wrap the text that they question.
  référence nécessaire, refnec, ref nec, réf nec, réf. nécessaire, refnéc, ref nécessaire, citation nécessaire: '<{1}>{~}'
  référence souhaitée, refsou, ref sou, référence insuffisante, refins, référence à confirmer, refconf: '<{1}>{~}'
  pas clair, passage évasif, non neutre, interprétation personnelle, quand, qui, quoi, où, lequel, laquelle, combien: '<{1}>{~}'
  précision nécessaire, précision, style à revoir, passage à actualiser, douteux, passage non neutre, pourquoi, citnec: '<{1}>{~}'
  lien: '{texte|fr|1|trad}{~}'
  noble, noble-, souverain, souverain2, souverain3, souverain-: '{2|1:unqualified}'
  page h': '{2|1}'
  japonais: '{1} ({2}<, {3}><, {4}>)< {5}> || {3} ({2}<, {4}>)< {5}>'
  incise: '— {1} — || — {1}{~2}'
  numéro, n°, no: 'no< {1}>'
  mme, mlle, mgr, dr, me: '{0}< {1}>'
  etc., cie: '{0}'
  1ère, 1ere: '1re< {1}>'
  ème, è: 'e'
  ère, ere: 're'
  m., jr, °: '{0}< {1}>'
  year, année: '{1}{~2}'
  grec ancien, grec moderne: '{1}< / {2}>< (« {3} »)>'
  hms, uss, sms, rms, navire: '@ship'
  terme défini, page h: '{1}{~2}'
  fraction: '@fraction'
  début citation: "\n\n« "
  fin citation: " »\n\n{~}"

template_patterns:
  '(api|msapi|prononciation).*': '@pronunciation'
  '(\d+|[ivxlc]+)?(e|er|re|nd|nde)( siècles?( av\. j\.-c\.)?| janvier| février| mars| avril| mai| juin| juillet| août| septembre| octobre| novembre| décembre)?': '{0}< {1}>'
  '\d+(e|er) arrondissement de \w+': '{0}'
  '[ivx]+|\w+ (ier|ire|[ivx]+)': '{0}'
  'lang-([a-z]{2,3})': 'en {match1:language} : {1}'

pronunciation_words: [ou, prononcé, prononciation, prononcer, API, en, français, anglais, allemand]

silent_templates:
  - '(palette|portail|ébauche|voir |article (détaillé|connexe|général)|légende|drapeau).*'
  - ',|ref label|ancre|plume|sources?|autorité|en|de'
  - 'trad(uction)?/r[ée]f(érence)?'
