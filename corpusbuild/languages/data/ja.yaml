file_namespaces: [ファイル, 画像]
category_namespaces: [カテゴリ]

end_matter: [脚注, 注釈, 出典, 注, 参考文献, 関連項目, 外部リンク, 関連文献]

gender:
  categories:
    female: ['女性|女優|女流|女子.*選手', '(皇后|王妃|内親王)$']
    male: ['男性|男優|男子.*選手']
  unrelated_categories: ['[男女]性(学|史|解放|運動|の権利|向け)', '教員|指導者|監督$']
  pronouns:
    female: ['彼女(?![ら達]|たち)']
    male: ['彼(?=[はがのをにとも]|自身)']

templates:
  仮リンク: '{label|1}{~}'
  読み仮名, 読み仮名 ruby不使用: '{1}（{2}<、{3}>）'
  要出典範囲: '{1}{~}'
  en, 補助漢字フォント, jis2004フォント: '{1}'

template_patterns:
  'lang-([a-z]{2,3})': '{match1:language}: {1}'

silent_templates: ['要出典|いつ|誰|誰2']
