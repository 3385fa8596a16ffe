"""Holds the Chinese catalogue to docs/glossary.md."""

import re

import pytest

from scripts.translate import ROOT, translations

PAGE = (ROOT / "docs" / "glossary.md").read_text("utf-8")
ROWS = re.findall(r"^\| (?!English )(.+?) \| (.+?) \|", PAGE, re.MULTILINE)
GLOSSARY = {english.lower(): chinese for english, chinese in ROWS}
INFLECTED = {"converged": "已收敛", "step limit": "迭代达上限", "Converged": "收敛次数"}
"""Two outcomes of a run, and the heading over a count of runs."""
IN_SENTENCES = [
    "crossover",
    "gradient",
    "intercept",
    "learning rate",
    "local minimum",
    "normal equation",
    "outlier",
    "parent",
    "random start",
    "residual",
    "seed",
]
"""Terms with one sense, which a translation has no reason to leave out."""
MISLEADING = {
    "坡度": "梯度",
    "亲本": "父代",
    "引力": "学习因子",
    "记忆系数": "衰减率",
    "局部最小": "局部极小",
    "留出比例": "测试集比例",
    "步数上限": "最大迭代次数",
    "随机起点": "随机初始化",
    "（随机）": "（随机初始化）",
    "全局最优": "群体最优",
}


@pytest.fixture(scope="module")
def catalogue():
    return translations()


def test_every_term_is_listed_once_and_is_in_use(catalogue):
    assert len(ROWS) == len(GLOSSARY) == len(set(GLOSSARY.values())) > 40
    chinese = "\n".join(catalogue.values())
    assert [term for term in GLOSSARY.values() if term not in chinese] == []


def test_a_text_that_is_a_term_has_its_translation(catalogue):
    expected = {
        text: INFLECTED.get(text, GLOSSARY[text.lower()]) for text in catalogue if text.lower() in GLOSSARY
    }
    assert len(expected) > 35
    assert {text: catalogue[text] for text in expected} == expected


@pytest.mark.parametrize("term", IN_SENTENCES)
def test_sentences_use_the_same_terms(catalogue, term):
    using = [text for text in catalogue if re.search(rf"(?<![{{\w]){term}s?\b", text, re.IGNORECASE)]
    assert using
    # A seed that has been called 随机种子 may go on as 种子.
    wanted = GLOSSARY[term].replace("随机种子", "种子")
    assert [text for text in using if wanted not in catalogue[text]] == []


@pytest.mark.parametrize(("word", "better"), MISLEADING.items())
def test_misleading_words_are_absent(catalogue, word, better):
    assert [text for text in catalogue.values() if word in text] == [], f"write {better}"


def test_punctuation_beside_chinese_is_full_width(catalogue):
    # A menu's key, as in 文件(&F), is written in narrow brackets.
    narrow = re.compile(r"[\u4e00-\u9fff]([,.;:?!)\"]|\((?!&))")
    assert [text for text in catalogue.values() if narrow.search(text)] == []
