import pytest
from hypothesis import given, strategies as st

from corpusbuild.languages.profile import known_languages, load_glossary, load_profile
from corpusbuild.languages.sentences import splitter_for
from corpusbuild.languages.words import content_words, word_count


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Prof. A. B. Lane left the U.K. Navy in 1920.¦ She wrote No. 5 there."),
        ("en", "He served in World War I.¦ After it he taught."),
        ("en", 'She said, "I stay."¦ Then she left (see ch. 2. It is short).¦ 1921 was quiet.'),
        ("en", "He hosted Jeopardy! in 1984 and paid $3.50 for it."),
        ("fr", "Il dit : « Je pars. »¦ Mme Roy reste.¦ « Adieu », dit-elle."),
        ("fr", "Il meurt en 14 apr. J.-C.¦ Son fils lui succède."),
        ("de", "Am 3. Mai starb Friedrich II. von Hessen.¦ Er wurde 71.¦ Sein Sohn folgte ihm."),
        ("bg", "През 1921 г. Петров заминава.¦ Умира през 1950 г.¦ Погребан е в гр. Русе."),
        ("zh", "他说：“走吧。”¦她写了《你好！世界》（1990年。再版）。¦次年去世"),
        ("zh", "他喊“快跑！”的时候，门开了。"),
        ("es", "Nació en Lima.¦ ¿Quién lo sabe?¦ El Dr. Ruiz lo sabe."),
        ("zh", "他演了「快跑！」一剧。¦她说：「走吧。不要等。」¦次年去世。"),
        ("ja", "彼は「古い。」と述べた。¦『ハロー！』を描いた。¦ヤッホー！のライブに出た。¦本当か？¦ そうだ。"),
        ("ur", "وہ لاہور میں پیدا ہوئے۔¦ کیا وہ شاعر تھے؟¦ وہ شاعر تھے۔"),
        ("hi", "वह दिल्ली में रहीं।¦ वह कवि थीं।"),
        ("hy", "Նա ծնվել է Երևանում։¦ Նա բանաստեղծ էր։"),
        ("am", "እሱ ገጣሚ ነበር።¦ እሷ ዘፋኝ ናት።"),
        ("my", "သူသည် ကဗျာဆရာ၊ စာရေးဆရာ ဖြစ်သည်။¦ သူ ရန်ကုန်တွင် နေသည်။"),
        ("km", "គាត់ជាកវី។¦គាត់រស់នៅភ្នំពេញ។"),
        ("ka", "ის დაიბადა თბილისში.¦ ის პოეტი იყო."),
        ("ko", "그는 시인이다.¦ 그는 서울에서 살았다."),
        ("th", "สมชายเป็นกวีชาวไทยที่มีชื่อเสียง และเป็นครู¦ เขาเกิดที่กรุงเทพมหานคร"),
        ("en", 'She wrote the play "Who? Me?" in 1980.¦ He said: "Go!¦ Now!"¦ She went.'),
        ("fr", "Il chante la chanson « Allez ! Venez ! » en 1960.¦ Elle plaît."),
        ("hy", "Նա գալիս է 10:30-ին:¦ Նա բանաստեղծ էր:"),
        ("el", "Πού γεννήθηκε;¦ Στην Αθήνα (γενν. 1900; Athens)."),
        ("am", "እሱ ገጣሚ ነበር::¦ እሷ፡ዘፋኝ፡ናት፡፡"),
        ("en", "It went to Charles V.¦ The king kept it."),
    ],
)
def test_splits_at_the_marks_and_nowhere_else(language, marked):
    assert splitter_for(language).split(marked.replace("¦", "")) == [part.strip() for part in marked.split("¦")]


@given(
    st.sampled_from([*known_languages(), "xx", "ja", "th"]),
    st.text('aAГг.!?。！।۔ "»«”()（）《》「」の1-', max_size=60),
)
def test_spans_cover_the_text_exactly(language, text):
    spans = splitter_for(language).spans(text)
    assert "".join(text[start:end] for start, end in spans) == text
    assert all(start < end for start, end in spans)


def test_five_languages_have_rules_and_others_are_generic():
    assert known_languages() == ["bg", "de", "en", "fr", "zh"]
    assert not any(load_profile(code).is_generic for code in known_languages())
    assert load_profile("es").is_generic
    for code in ("bg", "de", "fr", "zh"):
        assert {bool(english and own) for english, own in load_glossary(code)} == {True}


def test_content_words_leave_out_stop_words_and_numbers():
    assert content_words("She composed 3 Operas in Vienna.", "en") == ["composed", "operas", "vienna"]
    assert {"歌剧", "维也纳"} <= set(content_words("她在维也纳创作了歌剧。", "zh"))
    assert content_words("1900年5月3日に京都の寺へ。", "ja") == ["京都", "寺"]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("ja", "彼は京都の寺で仏教を学んだ。", {"京都", "寺", "仏教"}),
        ("th", "นักเรียนอ่านหนังสือประวัติศาสตร์", {"หนังสือ", "ประวัติศาสตร์"}),
        ("km", "សិស្សអានសៀវភៅ", {"សិស្ស", "សៀវភៅ"}),
    ],
)
def test_scripts_without_spaces_are_cut_into_words(language, text, words):
    assert words <= set(content_words(text, language))


def test_chinese_is_counted_in_words_not_as_one():
    assert word_count("one two, three — four") == 4
    assert word_count("她在维也纳创作了歌剧") == 6
