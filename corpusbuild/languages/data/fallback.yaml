# Signs that hold across wikis, for languages without rules of their own for biographies.
biography:
  birth_categories:
    - '^(nacidos|nascidos|nados|nati|naixements|födda|fødsler|født|fødde|urodzeni|narození|narodenia|kelahiran|nașteri|rođeni|rojeni|naskiĝintoj|vuonna \d+ syntyneet|sinh (năm|thế kỷ|\d)|waliozaliwa|genedigaethau|geboortes|geboren)\b'
    - '^(родившиеся|народились|нарадзіліся|рођени|родени|γεννήσεις|مواليد|زادگان|ילידי|ילידות|დაბადებული)\b'
    - '\d.*(doğumlular|doğulanlar|született személyek|sündinud|dzimušie|gimę|jaiotzak|туғандар|ծնունդներ|জন্ম|जन्मे लोग|जन्म|பிறப்புகள்|జననాలు|ജനിച്ചവർ|پیدائشیں|年生|년 출생)$'
    - '^บุคคลที่เกิด'
  death_categories:
    - '^(fallecidos|mortos|finados|morti|morts|avlidna|dødsfall|døde|zmarli|úmrtí|úmrtia|kematian|decese|umrli|mortintoj|vuonna \d+ kuolleet|mất (năm|thế kỷ|\d)|waliofariki|marwolaethau|sterftes|gestorben)\b'
    - '^(умершие|померли|памерлі|умрли|починати|θάνατοι|وفيات|درگذشتگان|נפטרים|გარდაცვლილი)\b'
    - '\d.*(ölenler|vəfat edənlər|elhunyt személyek|surnud|mirušie|mirę|heriotzak|қайтыс болғандар|մահեր|মৃত্যু|निधन|मृत्यू|இறப்புகள்|మరణాలు|മരിച്ചവർ|وفیات|年没|년 사망)$'
    - '^บุคคลที่เสียชีวิต'
  person_categories:
    - '^(personas vivas|pessoas vivas|persone viventi|levande personer|elävät henkilöt|žijící lidé|élő személyek|yaşayan insanlar|orang hidup|nhân vật còn sống|存命人物|살아있는 사람|জীবিত ব্যক্তি|जीवित लोग|أشخاص على قيد الحياة|افراد زنده|ապրող անձինք|ζωντανοί άνθρωποι|ныне живущие)$'
    - '^(персоналии|персоналії|անձինք) '
  templates:
    - '^(bio|nf|bd|lifetime|ficha de persona|info/biografia|infotaula persona|infobox persoon|biogram infobox|kişi bilgi kutusu|персона|особа|πληροφορίες προσώπου|տեղեկաքարտ անձ|তথ্যছক ব্যক্তি|صندوق معلومات شخص|thời gian sống|인물 정보|אישיות)$'
    - '^(birth date|birth date and age|death date and age|生年月日と年齢)$'
  headings: ['^(biogr[aá]fi[aj]+|biografie|życiorys|életpályája|hayatı|tiểu sử|βιογραφία|βιογραφικά στοιχεία|կենսագրություն|ბიოგრაფია|জীবনী|जीवनी|життєпис|біяграфія|биографија|生涯|생애|زندگی‌نامه|ביוגרפיה)$']
  excluded_categories:
    - '^(personajes (de|ficticios)|personagens (d[aeo]s?|fict)|personaggi (d|immag)|персонажи|персонажі|вымышленные|вигадані|nhân vật hư cấu|架空の)'
  # An infobox's argument for the date or place of birth.
  birth_arguments:
    - 'birth[ _]?(date|place)|date[ _]of[ _]birth|(fecha|lugar)[ _](de[ _])?nacimiento|nascimento[ _]data|data[ _](de[ _])?(nascimento|naixement|nașterii|urodzenia)|annonascita|geboortedatum|datum[ _](narození|rođenja)|född[ _]datum|syntymäaika|születési[ _]dátum|doğum[ _]tarihi|(ngày|nơi)[ _]sinh'
    - '(дата|место|місце|месца)[ _](рождения|народження|нараджэння)|датум[ _]рођења|ημερομηνία[ _]γέννησης|ծննդյան[ _](օր|ամսաթիվ)|জন্ম[ _]?(তারিখ|স্থান)|जन्म[ _]?तिथि|تاريخ[ _](الولادة|الميلاد)|تاریخ[ _]تولد|תאריך[ _]לידה|生年月日|生年|출생일'
  # What introduces the date of birth in the first sentence's brackets.
  birth_words:
    - '\*|\b(born|née?|nacid[oa]|nascid[oa]|nat[oa]|geboren|född|født|ur|nar|n|s|d|sinh|lahir|род|нар|народ\w+|γεν\w*|ծնվ\w*|დ)\b|জন্ম|जन्म|ولد|مواليد|زاده|נולד|เกิด'

sentences:
  abbreviations: [им ім проф акад ул вул]
  # A lone letter, unless it is a Korean syllable; a doubled capital, as in EE. UU.
  doubtful_stops: ['(?![\p{Hangul}\p{Han}\p{Latin}])\p{L}\p{M}*', '(?P<capital>\p{Lu})(?P=capital)']
