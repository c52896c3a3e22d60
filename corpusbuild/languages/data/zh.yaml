# Stored text mixes both scripts. Names in this file are simplified, and match either.
scripts:
  simplified: {conversion: t2s, variants: [zh-cn, zh-hans, zh-sg, zh-my, zh]}
  traditional: {conversion: s2t, variants: [zh-tw, zh-hant, zh-hk, zh-mo, zh]}
  original: {conversion: null, variants: []}
model_codes: [cmn_Hans]

file_namespaces: [文件, 档案, 图像, 图片]
category_namespaces: [分类]
template_namespaces: [模板]

end_matter:
  [参考文献, 参考资料, 参考来源, 参考, 资料来源, 来源, 注释, 注解, 注脚, 脚注, 备注, 参见, 参看, 参阅, 另见, 相关条目, 外部链接,
   外部连结, 外部连接, 外部链结, 延伸阅读, 扩展阅读, 参考书目, 参考链接, 相关链接, 相关连结]
translation_marks: [翻译自]
cache_words:
  - 我 我们 我們 你 你们 你們 他 他们 他們 她 她们 她們 它 它们 它們 其
  - 曾 曾经 曾經 了

biography:
  birth_categories: ['(年|年代|世纪)出生$', '^生年不详$']
  death_categories: ['(年|年代|世纪)逝世$', '^卒年不详$']
  person_categories: ['^在世人物$', '校友$']
  occupation_categories: ['(人物|人|作家|诗人|学家|政治家|演员|歌手|音乐家|作曲家|画家|运动员|皇帝|君主|将领|官员)$']
  templates: ['^(bd|生卒|艺人|人物信息框|政治人物|东亚男性历史人物|东亚女性历史人物)$', '^infobox (writer|officeholder|scientist|philosopher)$']
  headings: ['^(生平|早年生活|个人生活|生平简介|生平事迹)$']
  excluded_categories: ['^虚构(?!作品|文学)', '虚构人物$', '角色$', '(乐团|乐队|团体|组合)$', '消歧义']
  excluded_templates: ['^消歧义$']
  excluded_titles: ['列表$', '\(消歧义\)$']

gender:
  categories:
    female: ['女(性|子.*(运动员|选手)|演员|歌手|作家|诗人|画家|模特)', '(皇后|王后|公主|妃嫔|修女)$']
    male: ['男(性|子.*(运动员|选手)|演员|歌手|作家|诗人|模特)']
    non-binary: ['非二元性别']
  unrelated_categories: ['[男女]性(主义|权|研究|史)', '教练|校友|教授|教师']
  pronouns:
    female: ['她(?![们們])']
    male: ['(?<![其吉犹猶耳排利])他(?![们們人国國乡鄉])']

templates:
  bd, 生卒: '@life_span'
  birth date, death date: '{1}年<{2}月><{3}日>'
  le, ilh: '{d|3|1}'
  tsl, translink: '{4|3|2}'
  lang: '{text|2:verbatim}'
  langx: '{1:language}：{2:verbatim}'
  nihongo: '{1}（{2:verbatim}<，{3}><，{4}>）'
  jpn: '{j|1:verbatim}'
  lj: '{1:verbatim}'
  quote, cquote: "\n\n{text|1}\n\n{~}"
  来源请求, 来源请求2, fact2: '<{1}>{~}'

template_patterns:
  'link-[a-z-]+|[a-z]{2}-link': '{3|1}'
  'lang-([a-z]{2,3})': '{match1:language}：{1:verbatim}'

pronunciation_words: [或, 发音, 读音]

silent_templates:
  - 'note ?ta|ta|全文字词转换|notetag|reftag|参见|艺人|.*信息框|.*小作品'
