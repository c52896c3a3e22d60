file_namespaces: [Ficheiro, Imagem, Arquivo]
category_namespaces: [Categoria]
template_namespaces: [Predefinição]

end_matter: [Referências, Notas, Notas e referências, Ver também, Ligações externas, Bibliografia, Leitura adicional, Fontes]
translation_marks: [Tradução/ref, Traduzido de]

gender:
  categories:
    female: ['^(mulheres|atrizes|cantoras|escritoras|poetisas|rainhas|princesas)\b']
    male: ['^homens\b']
    non-binary: ['^pessoas não[ -]binárias']
  pronouns:
    female: [ela]
    male: [ele]

sentences:
  abbreviations: [Dra Profa Srta Sto Sta Exmo séc pág pp vol av]

templates:
  fmtn: '{1:number}< {2}>'
  séc: 'século {1}'
  -séc: 'século {1} a.C.'
  ac: '{1} a.C.{~2}'
  dc: '{1} d.C.{~2}'
  ca, circa, c.: 'c.< {1}>'
  langx: 'em {1:language}: {2}'
  carece de fontes2: '{1}{~}'
  ill: '{lt|1}{~}'
  limpar: "\n\n{~}"

template_patterns:
  'lang-([a-z]{2,3})': 'em {match1:language}: {1}'

pronunciation_words: [ou, pronúncia, AFI]

silent_templates:
  - 'carece de fontes\??|sem fontes|nota de rodapé|artigo principal|ver também|vertambém|referências|info/.*'
