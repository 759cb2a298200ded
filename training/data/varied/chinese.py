"""Chinese scripts, numerals, and names with their pinyin."""

from functools import cache
from random import Random

from faker.providers.person.zh_CN import Provider as Mainland
from opencc import OpenCC
from pypinyin import lazy_pinyin

from .slots import Pair

GIVEN = {
    "male": "伟强磊军勇杰涛明超刚平辉鹏华飞鑫波斌宇浩凯健俊帆帅旭宁龙林阳峰建国志文博轩然子豪睿泽"
    "晨航昊天翔毅哲铭瑞嘉永海东亮成荣新民庆德光晓立振家宏达远思一皓梓辰逸奕恒诚康安源洋凡彬"
    "栋坤松威锋鸿骏楠炜扬乾策兴义忠良福春金正学云小大元景启承冠柏彦廷宗信贤维聪杨川",
    "female": "芳娜敏静丽艳娟霞秀英玲桂兰婷雪慧莹倩琳颖欣怡萍红玉燕梅丹洁晶璐瑶雨涵诗梦佳琪萱妍彤"
    "可馨悦思语紫若晓美雅淑惠君文月云小春凤珍莉蕾薇露媛茜菲琴婉清心依梓桐晴岚珊蓉芬青宁一"
    "嘉子爱冰虹雯瑜萌沁舒芸艺亚楚灵曦柔佩宜伊诺希晗玥钰秋香荷娇",
}
# Surnames that are not read as the same character is elsewhere.
SURNAME_READINGS = {"曾": "Zeng", "单": "Shan", "解": "Xie", "仇": "Qiu", "查": "Zha", "覃": "Qin"}
PLACES = """
广州 深圳 天津 重庆 成都 武汉 南京 杭州 苏州 长沙 郑州 青岛 沈阳 大连 厦门 昆明 济南 福州 合肥
宁波 无锡 南昌 贵阳 南宁 太原 兰州 长春 石家庄 海口 三亚 桂林 洛阳 珠海 东莞 佛山 温州 烟台 扬州
绍兴 徐州 银川 西宁 大理 丽江 广东 广西 四川 湖南 湖北 河南 河北 山东 山西 江苏 浙江 福建 江西
安徽 云南 贵州 海南 辽宁 吉林 黑龙江 甘肃 青海 新疆
""".split()
DIGITS = "零一二三四五六七八九"


@cache
def converter(direction: str) -> OpenCC:
    return OpenCC(direction)


def simplified(text: str) -> str:
    return converter("tw2s").convert(text)


def traditional(text: str) -> str:
    return converter("s2tw").convert(text)


def numeral(number: int) -> str:
    """From 3 to 99."""
    tens, units = divmod(number, 10)
    return (DIGITS[tens] * (tens > 1) + "十") * (tens > 0) + DIGITS[units] * (units > 0)


@cache
def pinyin(word: str) -> str:
    """An apostrophe stands before an inner syllable that starts with a vowel, as in Xi'an."""
    first, *others = lazy_pinyin(word, v_to_u=True)
    return (first + "".join("'" * (each[0] in "aeo") + each for each in others)).capitalize()


def surnames(random: Random, count: int) -> list[Pair]:
    """The frequent ones come up more often, but less so than in life."""
    shares = dict(list(Mainland.last_names.items())[:160])
    drawn = random.choices(list(shares), [share**0.6 for share in shares.values()], k=count)
    return [(name, SURNAME_READINGS.get(name) or pinyin(name)) for name in drawn]


def people(gender: str, random: Random, count: int) -> list[Pair]:
    """Mostly whole names, and some familiar forms."""

    def person(surname: Pair) -> Pair:
        given = "".join(random.choices(GIVEN[gender], k=random.choice((1, 2, 2))))
        form = random.random()
        if form < 0.04:
            prefix = random.choice("小小老")
            return prefix + surname[0], f"{pinyin(prefix)} {surname[1]}"
        if form < 0.12 and len(given) == 2:
            return given, pinyin(given)
        return surname[0] + given, f"{surname[1]} {pinyin(given)}"

    return [person(surname) for surname in surnames(random, count)]
