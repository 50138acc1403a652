"""Only a checked result can be had, and it saves and draws itself."""

import json
import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest

import certamen
from certamen import BadInput, Rejected, Result, _native, domineering, parity, sylver

SUBJECTS = [
    (sylver.solve, [4, 5, 11], [4, 5]),
    (domineering.value, {(0, 0), (0, 1)}, {(0, 0), (1, 0)}),
    (parity.solve, [("a", 2, 0, ["a"])], [("a", 4, 0, ["a"])]),
    (parity.solve, "0 2 0 0;", "0 2 1 0;"),
]


@pytest.mark.parametrize("name", ["proof.cert", "proof.json", "proof.cert.xz"])
@pytest.mark.parametrize(("solve", "subject", "other"), SUBJECTS)
def test_a_saved_certificate_is_about_its_subject_alone(solve, subject, other, name):
    result = solve(subject)
    result.save(name)
    assert certamen.check(name).to_dict() == result.to_dict() | {"file": name}
    assert certamen.check(name, against=subject).digest == result.digest
    with pytest.raises(Rejected) as raised:
        certamen.check(Path(name), against=other)
    assert raised.value.rule == "against"


def test_a_false_statement_is_rejected_alone_and_in_a_folder():
    domineering.value("2x1").save("true.cert")
    sylver.solve([4, 5]).save("proof.json")
    forged = json.loads(Path("proof.json").read_text())
    forged["statement"] = json.loads(json.dumps(forged["statement"]).replace("11", "7"))
    Path("false.cert.json").write_text(json.dumps(forged))
    with pytest.raises(Rejected):
        certamen.check("false.cert.json")
    report = certamen.check_all(".")
    assert [one["status"] for one in report.certificates] == ["rejected", "verified"]
    assert not report
    assert certamen.check_all("true.cert")


def test_a_result_cannot_be_made_or_changed():
    result = sylver.solve([4, 5])
    for forge in [_native.Finding, lambda: Result({"outcome": "P"}), lambda: pickle.dumps(result)]:
        with pytest.raises(TypeError):
            forge()
    with pytest.raises(AttributeError):
        result.outcome = "P"


def test_the_fields_are_listed_and_a_missing_one_is_named():
    result = sylver.solve([4, 5])
    assert {"outcome", "winning_moves", "digest", "rules"} <= set(dir(result))
    assert repr(result).startswith("verified  Sylver Coinage {4, 5} is an N-position")
    with pytest.raises(AttributeError, match="winning_moves"):
        _ = result.value


@pytest.mark.parametrize(("solve", "subject", "_other"), SUBJECTS)
def test_a_result_draws_itself(solve, subject, _other):
    result = solve(subject)
    result.save("picture.svg")
    assert Path("picture.svg").read_text(encoding="utf-8") == result._repr_svg_()
    assert result.digest in "".join(ElementTree.parse("picture.svg").getroot().itertext())
    assert result.digest in result.explain()
    assert result.digest in result.page()


def test_a_label_stays_text_in_a_notebook():
    label = '"><script>alert(1)</script>'
    result = parity.solve([(label, 2, 0, [label])])
    assert "<script" not in result._repr_svg_() + result.page()._repr_html_()


def test_a_name_that_promises_another_format_is_not_written():
    Path("game.pg").write_text("0 2 0 0;")
    with pytest.raises(BadInput, match="not as .pg"):
        parity.solve("game.pg").save("game.pg")
    assert Path("game.pg").read_text() == "0 2 0 0;"
