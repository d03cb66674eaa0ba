import vcmi_conditions as vc


def test_a_text_object():
    value = {
        "exactStrings": ["%s took %d gold (%+d) from %s"],
        "localStrings": [30012],
        "message": [0, 6, 7, 8, 5, 9, 3],
        "numbers": [40, 5, 7],
        "stringsTextID": ["hero.name"],
    }
    text = vc.Text.from_json(value)
    assert text.render({"hero.name": "Ada"}) == "Ada took 40 gold (+5) from {table 3, row 12}\n7"
    assert text.to_json() == value
