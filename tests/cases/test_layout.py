import json

from regelverk.cases.layout import laid_out


def test_a_value_is_broken_up_only_as_far_as_it_must_be_to_fit():
    name = "å" * 90
    value = {"cases": [{"name": name, "request": {"dice": [1, 2.0]}, "expect": {}}], "long": "x" * 200}
    assert json.loads(laid_out(value)) == value
    assert laid_out(value).splitlines()[1:8] == [
        '  "cases": [',
        "    {",
        f'      "name": "{name}",',
        '      "request": {"dice": [1, 2.0]},',
        '      "expect": {}',
        "    }",
        "  ],",
    ]
