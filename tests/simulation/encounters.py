from regelverk.cases.model import own_cases

EXAMPLES = {case.route: case.request for case in own_cases() if case.route.startswith("/simulate") and case.example}

ROUTE = "/simulate/zustaende/fight"
AIRLOCK = EXAMPLES[ROUTE]
"""`fame`, of the `crew`, against three of `guard`, of the `station`."""
