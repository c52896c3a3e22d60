file_namespaces: [ファイル, 画像]
category_namespaces: [カテゴリ]

end_matter: [脚注, 注釈, 出典, 注, 参考文献, 関連項目, 外部リンク, 関連文献]

templates:
  仮リンク: '{label|1}{~}'
  読み仮名, 読み仮名 ruby不使用: '{1}（{2}<、{3}>）'
  要出典範囲: '{1}{~}'
  en, 補助漢字フォント, jis2004フォント: '{1}'

template_patterns:
  'lang-([a-z]{2,3})': '{match1:language}: {1}'

silent_templates: ['要出典|いつ|誰|誰2']
