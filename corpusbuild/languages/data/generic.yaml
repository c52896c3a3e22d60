# Rules for every language. A language's own file adds to the lists and tables, and replaces single values.
# docs/languages.md explains each key.
spaces_between_words: true
scripts: {}
model_codes: []
cache_words: []

file_namespaces: [File, Image]
category_namespaces: [Category]
template_namespaces: [Template]

end_matter: [References, Notes, See also, External links, Further reading, Bibliography]
translation_marks: [Translated page, Translated, Translated from, Translation/Ref, Traducido ref, Traducido de]

biography:
  birth_categories: [' births$']
  death_categories: [' deaths$']
  person_categories: ['^living people$']
  occupation_categories: []
  templates: ['^persondata$', '^infobox (person|biography)$']
  headings: ['^biogra(ph|f)(y|ie|ia|ía|i)$', '^б[иі]ограф[иі]я$']
  # These must name what the subject is: writers of fiction and members of bands are people.
  excluded_categories: ['^fictional ', '\bfictional (characters|people)$', 'disambiguation pages']
  excluded_templates: ['^(disambig|disambiguation|dab|hndis)$', '^infobox (comics )?character$']
  excluded_titles: []

gender: {categories: {}, unrelated_categories: [], pronouns: {}, neutral_pronouns: []}

sentences:
  # Never end a sentence.
  abbreviations: [Dr Mr Mrs Ms prof St Sr Sra vs cf]
  # End one only before a starter: initials, and forms such as U.S. or J.-C.
  doubtful_stops: ['\p{Lu}\p{M}*', '((\p{L}\p{M}*){1,2}\.-?)+(\p{L}\p{M}*){1,2}']
  starters: []
  unfinished: ['\d{1,2}']

formats:
  thousands: ','
  decimal: '.'
  months: {}
  date: '{day} {month} {year}'
  day_first_date: '{day} {month} {year}'
  first_day: '1'
  units: {}

templates:
  nowrap, nobr, nobreak, small, smaller, big, larger, em, strong, unicode, sc, smallcaps, nobold, noitalic, var, mvar, math, sub: '{1}'
  abbr, tooltip: '{1}{~3}'
  sup: '{1:raised}'
  clear, -, clr, clear left, clear right: "\n\n{~}"
  br, break: ' '
  lang, rtl-lang: '{text|2}'
  'formatnum:': '{1:number}'
  isbn: 'ISBN {1}'
  issn: 'ISSN {1}'
  oclc: 'OCLC {1}'
  'lc:': '{1:lower}'
  nbsp, space, spaces, thinsp, nbs: ' {~2}'
  ndash, en dash, endash, --: '–'
  mdash, em dash, emdash: '—'
  "'": '&#39;'
  '!': '&#124;'
  '=': '&#61;'

# Named arguments that print nothing. Any other that a rule does not read makes the template a gap.
invisible_arguments:
  [italic, italics, italique, i, size, link, links, lk, nolink, lien, liens, date, reason, class, style, lang, langue, dir, rtl,
   cat, nocat, df, mf, script, nolinks]

template_patterns:
  '(ipa|audio|respell|pronunciation|pron-).*': '@pronunciation'

# Inside brackets, these go with the pronunciations that they join or introduce.
pronunciation_words: [IPA, UK, US]

silent_templates:
  - '(infobox|navbox|taxobox|sfn|efn|notelist|flagicon).*'
  - '(defaultsort|displaytitle|#tag):.*'
  - 'translation/ref|traducido ref'
  - 'refn|r|rp|ref|reflist|note|citation needed|cn|fact|anchor|main|see also|legend|authority control'
