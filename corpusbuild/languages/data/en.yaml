end_matter:
  [Footnotes, Citations, Sources, Works cited, Notes and references, References and notes, References and sources,
   Explanatory notes, Endnotes, External link, Gallery, Cited sources, General references]
translation_marks: [Translation]
cache_words:
  - i me my mine myself we us our ours ourselves you your yours yourself yourselves
  - he him his himself she her hers herself it its itself they them their theirs themselves
  - was were

biography:
  birth_categories: ['^year of birth (missing|unknown|uncertain)']
  death_categories: ['^year of death (missing|unknown|uncertain)']
  person_categories: ['^possibly living people$', '^people from ', '^alumni of ', ' alumni$']
  occupation_categories:
    - '\b(people|persons|writers|politicians|poets|novelists|actors|actresses|singers|musicians|composers|painters|artists|scientists|philosophers|players|footballers|monarchs|kings|queens|saints|generals)\b'
  templates:
    - '^infobox (officeholder|politician|president|writer|scientist|philosopher|artist|academic|economist|royalty|monarch|saint|sportsperson|military person|astronaut|architect|christian leader|cricketer|\w+ biography|[\w ]+ player)$'
  headings: ['^(early life|personal life|life and (career|works?))']
  excluded_categories:
    - '\b(animal|racehorse) (births|deaths)$'
    - '^individual (animals|dogs|cats|horses|elephants|primates)'
    - '^(?!members|people).*\b(musical|rock music|pop music) (groups|trios|quartets)\b'
    - '\b(duos|married couples|sibling trios)$'
    - '\bcharacters introduced in '
    - '\b(deities|gods|goddesses)$'
  excluded_templates: ['^(surname|given name|set index article)$']
  excluded_titles: ['^lists? of ', '\(disambiguation\)$', '^(births|deaths) in ', '^\d+s?( bc)?$']

gender:
  categories:
    female:
      - '\b(women|female|actresses|sportswomen|businesswomen|noblewomen|nuns|abbesses|princesses|duchesses|countesses|empresses)\b'
      - '\b(queens (consort|regnant)|first ladies|daughters of (kings|emperors))\b'
    male: ['\b(men|male|sportsmen|noblemen|popes|sons of (kings|emperors))\b']
    non-binary: ['\b(non-binary|genderqueer|genderfluid|agender)\b']
  unrelated_categories:
    - '\b(against|for|about|on|of|and|by) (\w+ )?(women|men)\b'
    - '\b(rights|health|studies|suffrage|history|movement|organi[sz]ations|impersonators|characters)\b'
    - '\b(coaches|managers|referees|executives|members|faculty|staff|alumni|winners)$'
  pronouns:
    female: [she, her, hers, herself]
    male: [he, him, his, himself]
  neutral_pronouns: [they, them, their, themself]

sentences:
  abbreviations:
    - Messrs Mme Mlle Rev Revd Hon Gen Lt Col Maj Capt Cmdr Adm Sgt Cpl Pvt Brig Gov Sen Rep Pres Rt Fr Mt Ft Ste
    - Jan Feb Apr Aug Sep Sept Oct Nov Dec Wm Thos Chas
    - No Nos vol vols op pp ch fig ca fl approx viz lit trans tr e.g i.e b c d p r v
  doubtful_stops: ['Jr|Sr|Inc|Ltd|Co|Corp|Bros|Esq|Ave|etc|al|no|ed|eds']
  starters:
    - A An The He She It They We I His Her Its Their This That These Those There In On At By For From With After Before
    - During When While As Although Though However But Later Since Despite Following Upon One Some Many Both According

formats:
  months:
    {1: January, 2: February, 3: March, 4: April, 5: May, 6: June,
     7: July, 8: August, 9: September, 10: October, 11: November, 12: December}
  date: '{month} {day}, {year}'
  # size and zero convert to a common base unit; default is what {{convert}} shows when no unit is asked for.
  # A whole number converted into a unit that is_fine gets a digit more: 8,848 m is 29,029 ft.
  units:
    km: {singular: kilometre, plural: kilometres, symbol: km, size: 1000, default: mi}
    m: {singular: metre, plural: metres, symbol: m, size: 1, default: ft}
    cm: {singular: centimetre, plural: centimetres, symbol: cm, size: 0.01, default: in}
    mm: {singular: millimetre, plural: millimetres, symbol: mm, size: 0.001, default: in}
    mi: {singular: mile, plural: miles, symbol: mi, size: 1609.344, default: km}
    smi: {singular: statute mile, plural: statute miles, symbol: mi, size: 1609.344, default: km}
    nmi: {singular: nautical mile, plural: nautical miles, symbol: nmi, size: 1852, default: km mi}
    yd: {singular: yard, plural: yards, symbol: yd, size: 0.9144, default: m}
    ft: {singular: foot, plural: feet, symbol: ft, size: 0.3048, default: m, is_fine: true}
    in: {singular: inch, plural: inches, symbol: in, size: 0.0254, default: mm}
    kg: {singular: kilogram, plural: kilograms, symbol: kg, size: 1, default: lb}
    g: {singular: gram, plural: grams, symbol: g, size: 0.001, default: oz}
    lb: {singular: pound, plural: pounds, symbol: lb, size: 0.45359237, default: kg, is_fine: true}
    oz: {singular: ounce, plural: ounces, symbol: oz, size: 0.028349523125, default: g}
    km2: {singular: square kilometre, plural: square kilometres, symbol: km², size: 1000000, default: sqmi}
    m2: {singular: square metre, plural: square metres, symbol: m², size: 1, default: sqft}
    ha: {singular: hectare, plural: hectares, symbol: ha, size: 10000, default: acre}
    sqmi: {singular: square mile, plural: square miles, symbol: sq mi, size: 2589988.110336, default: km2}
    sqft: {singular: square foot, plural: square feet, symbol: sq ft, size: 0.09290304, default: m2}
    acre: {singular: acre, plural: acres, symbol: acres, size: 4046.8564224, default: ha}
    km/h: {singular: kilometre per hour, plural: kilometres per hour, symbol: km/h, size: 1000, default: mph}
    mph: {singular: mile per hour, plural: miles per hour, symbol: mph, size: 1609.344, default: km/h}
    m/s: {singular: metre per second, plural: metres per second, symbol: m/s, size: 3600, default: ft/s}
    ft/s: {singular: foot per second, plural: feet per second, symbol: ft/s, size: 1097.28, default: m/s}
    kn: {singular: knot, plural: knots, symbol: kn, size: 1852, default: km/h mph}
    fathom: {singular: fathom, plural: fathoms, symbol: fathoms, size: 1.8288, default: ft m}
    t: {singular: tonne, plural: tonnes, symbol: t, size: 1000, default: LT ST}
    MT: {singular: metric ton, plural: metric tons, symbol: t, size: 1000, default: LT ST}
    LT: {singular: long ton, plural: long tons, symbol: long tons, size: 1016.0469088, default: t}
    ST: {singular: short ton, plural: short tons, symbol: short tons, size: 907.18474, default: t}
    st: {singular: stone, plural: stone, symbol: st, size: 6.35029318, default: lb kg}
    km3: {singular: cubic kilometre, plural: cubic kilometres, symbol: km³, size: 1000000000, default: cumi}
    cumi: {singular: cubic mile, plural: cubic miles, symbol: cu mi, size: 4168181825.44058, default: km3}
    m3: {singular: cubic metre, plural: cubic metres, symbol: m³, size: 1, default: cuft}
    cuft: {singular: cubic foot, plural: cubic feet, symbol: cu ft, size: 0.028316846592, default: m3}
    kW: {singular: kilowatt, plural: kilowatts, symbol: kW, size: 1000, default: hp}
    bhp: {singular: brake horsepower, plural: brake horsepower, symbol: bhp, size: 745.69987158227, default: kW}
    hp: {singular: horsepower, plural: horsepower, symbol: hp, size: 745.69987158227, default: kW}
    C: {singular: °C, plural: °C, symbol: °C, size: 1, zero: 273.15, default: F}
    F: {singular: °F, plural: °F, symbol: °F, size: 0.5555555555555556, zero: 255.3722222222222, default: C}

templates:
  birth date, death date, start date, end date, dob: '@year_first_date{~6}'
  birth year, death year, date: '{1}'
  birth-date, death-date: '{2|1}'
  oldstyledate: '{1} &#91;O.S. {3}&#93; {2} || {1} {2} &#91;O.S. {3} {4}&#93;'
  circa, c., ca: 'c.< {1}>< – c. {2}>'
  floruit, fl., fl: 'fl.< {1}>< – {2}>'
  as of, asof: '@as_of'
  née, nee: 'née< {1}>'
  b., born in: 'b.< {1}>'
  d., died in: 'd.< {1}>'
  reign, r.: 'r. {1}<–{2}>'
  p.: 'p. {1}'
  vol.: 'vol. {1}'
  angbr, angle bracket: '⟨{1}⟩'
  val: '@value'
  e: '×10{1:raised}'
  chem: '@joined'
  zh: '@chinese'
  us patent: 'U.S. patent {1:number}'
  bibleref, bibleverse: '{1} {2}'
  gbp: '£<{1:number}>'
  euro: '€<{1:number}>'
  clarify, vague: '<{text}>{~}'
  convert: '@convert'
  cvt: '@convert_abbreviated'
  ill, interlanguage link, interlanguage link multi: '{lt|1}{~}'
  langx: '{1:language}: {text|2}<, romanized: {translit|3}><, lit. &#39;{lit|translation|4}&#39;>'
  transl, transliteration: '{3|2}'
  nihongo: >-
    {1} ({2}<, {3}><, {extra|4}>)< {extra2|5}> || {3} ({2}<, {extra|4}>)< {extra2|5}> ||
    {1} (Japanese: {2}<, Hepburn: {3}><, {extra|4}>)< {extra2|5}>{~lead}
  nihongo2: '{1}'
  nihongo3: '{3} ({2}<, {1}><, {4}>)< {5}>'
  qi, quote inline: '"{1}"'
  snd, dash, spnd, spaced ndash, spaced en dash: ' – '
  mdashb: '—'
  "'s": '&#39;s'
  "' \"": '&#39;"'
  "\" '": '"&#39;'
  '-"': '"'
  sic: '<{1}><{2}> &#91;sic&#93;{~expected} || {1}<{2}>{~hide|expected}'
  frac, sfrac: '@fraction'
  us$, usd: 'US$<{1:number}>'
  bce: '{1} BCE'
  ce: '{1} CE'
  ship, uss, usns, usat, usrc, uscgc, css, hms, hmas, hmcs, hmnzs, hmis, hmy, hmt, ins, sms, rms, ss, mv, ms, ps: '@ship'
  by, baseball year, mlby, f1, scfy, nfly, nfl year: '{2|1}'
  cuegloss, cricketgloss: '{2|1}'
  cfb link, alternate links: '{title}{~}'
  link-interwiki: '{en_text|en}{~}'
  script: '{2}'
  okina: 'ʻ'
  "'\"": '&#39;"'
  "\"'": '"&#39;'
  ussc: '{1} U.S. {2}< ({3})>'
  citation needed span, nq, nastaliq, iast, pie, overline, underline, keypress, tt, mono, code: '{text|1}'
  not a typo, proper name, linktext: '@joined'
  vanchor: '{text|1}{~}'
  rquote: "\n\n{2}\n\n{~}"
  quote, blockquote, quotation, cquote, bquote: "\n\n{text|quote|1}\n\n{~}"

template_patterns:
  'lang-rus': 'Russian: {1}<, romanized: {r}>{~p|a}'
  'lang-([a-z]{2,3})(?:-\w+)?': '{match1:language}: {text|1}<, romanized: {translit|2}><, lit. &#39;{lit|translation|3}&#39;>'
  'script/.+': '{1}'

pronunciation_words: [or, and, also, pronounced, pronunciation, locally, listen, English, commonly]

silent_templates:
  - '(use |pp-|short description|post-?nominals|refimprove|more citations|unreferenced|engvar|main |verif|better source|unreliable|dubious|weasel|peacock).*'
  - '.*[- ](needed|inline|stub|fn|icon|missing)'
  - '(when|who|whom|by whom|which|where|why|how)\??|or|explain|request quotation|failed verification|according to whom|original research|dead link'
  - 'about|for|redirect|other uses|distinguish|further|cref|ref label|listen|update after|nb|sic\?|specify|quantify|dn|cite quote'
