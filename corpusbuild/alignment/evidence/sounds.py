"""Rough pronunciations, by which cognates and names meet across spellings and scripts."""

import re
from operator import itemgetter

import regex
from anyascii import anyascii

# Spellings that differ between languages, or between a script and its transliteration, for one sound.
_SOUND_ALIKES = str.maketrans("cqyjwz", "kkiivs", "h")
_DOUBLED = re.compile(r"(.)\1")

# The characters with which Chinese spells foreign names, by the consonants that they stand for. Model-written.
_NAME_CHARACTERS = {
    "": "阿埃艾爱奥欧伊依厄乌亚雅娅耶叶约尤哈海赫霍胡何荷豪希黑华怀惠",
    "n": "安恩昂因英翁温扬延汉亨纳娜那奈内涅尼妮诺努纽",
    "nn": "南宁农嫩",
    "p": "巴芭拜白贝比毕波博伯勃布保鲍帕派佩皮珀普泼",
    "pn": "班邦本宾彬潘庞彭蓬平",
    "f": "法菲费弗佛夫福富芙瓦韦维薇威魏沃伍",
    "fn": "凡范芬丰冯方万文旺",
    "t": "达戴代黛德得迪蒂狄多杜道塔泰太特提托图陶铁",
    "tn": "丹当登邓丁顿敦东坦唐汤滕廷汀通",
    "k": "加盖格戈哥古高卡凯开克科柯库考基奎夸瓜圭",
    "kn": "甘冈根贡坎康肯孔昆金",
    "l": "拉莱赖勒雷蕾利里莉丽黎理列罗洛卢鲁路露劳留尔瑞吕略",
    "ln": "兰朗郎伦林琳隆龙连",
    "m": "马玛迈麦梅美米密莫摩默姆穆茅毛缪",
    "mn": "曼芒门蒙明敏",
    "s": "萨莎沙塞赛瑟色斯丝思西锡索苏舒什施士史谢肖夏舍绍休修泽兹茨齐佐祖扎查切奇契乔丘彻杰吉贾朱治",
    "sn": "桑森松孙辛逊申尚圣山詹琼钦赞",
}
_CONSONANTS_OF = {character: sound for sound, characters in _NAME_CHARACTERS.items() for character in characters}
_CHINESE_NAME = re.compile(f"[{''.join(_CONSONANTS_OF)}]{{2,}}")
_SOFT = regex.compile(r"t?sch|t?[cs]h|t[sz]|c(?=[eiy])|j")
# Chinese does not tell these apart.
_CONSONANT_CLASSES = str.maketrans("bvwdgcqrz", "pfftkkkls", "aeiouyh")
_NOT_SOUNDED = re.compile(r"[^a-z]|(.)(?=\1)")
NAME_CONSONANTS = 3


def sound_of(word: str) -> str:
    spelled = anyascii(word).lower().replace("ph", "f").replace("x", "ks").replace("ck", "k").replace("qu", "k")
    return _DOUBLED.sub(itemgetter(1), spelled.translate(_SOUND_ALIKES))


def consonants_of(word: str) -> str:
    spelled = _SOFT.sub("s", anyascii(word).lower().replace("ph", "f").replace("x", "ks"))
    return _NOT_SOUNDED.sub("", spelled.translate(_CONSONANT_CLASSES))[:NAME_CONSONANTS]


def chinese_names(text: str) -> list[str]:
    """Return the first consonants of each stretch that may spell a foreign name: 瓦格纳 gives those of Wagner."""
    sounds = ("".join(map(_CONSONANTS_OF.__getitem__, name)) for name in _CHINESE_NAME.findall(text))
    return [consonants for sound in sounds if len(consonants := _NOT_SOUNDED.sub("", sound)[:NAME_CONSONANTS]) > 1]
