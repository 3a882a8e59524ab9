"""The stand-in for Foundry, as its users work it."""

import html
import json
import re
from pathlib import Path

MODULE = Path(__file__).parents[3] / "examples" / "foundry"


def lines(message):
    return [html.unescape(line) for line in re.findall("<li>(.*?)</li>", message["content"])]


class Table:
    def __init__(self, page):
        self.page = page
        self.read = page.evaluate

    @property
    def messages(self):
        return self.read("world.messages")

    @property
    def state(self):
        """As the game master's browser keeps it."""
        return self.read("JSON.parse(world.browsers.gm.fights)[world.combat.id]")

    @property
    def story(self):
        return self.panel("gm").locator("details li").all_text_contents()

    def errors(self, user="ann"):
        return self.read(f"users.{user}.errors")

    def set_mode(self, user, mode):
        self.read(f"users.{user}.mode = '{mode}'")

    def answered(self, act):
        """Does it, and waits for a message or an error."""
        output = "world.messages.length + world.clients.flatMap((each) => each.errors).length"
        before = self.read(output)
        act()
        self.page.wait_for_function(f"{output} > {before}", polling=10)

    def type(self, line):
        self.answered(lambda: self.read("(line) => users.ann.type(line)", line))

    def frame(self, user):
        return next(each for each in self.page.frames if each.name == user and not each.is_detached())

    def macro(self, script, user="ann"):
        actor = "game.combat.turns[0]?.actor"
        return self.frame(user).evaluate(f"async () => {{ const actor = {actor}; {script} }}")

    def roll(self, route, body):
        return self.macro(f"return game.modules.get('regelverk').api.roll(...{json.dumps([route, body])})")

    def panel(self, user):
        return self.frame(user).locator(".regelverk-panel")

    def buttons(self, user):
        return self.panel(user).locator("button").all_text_contents()

    def press(self, user, label):
        """Presses the first button that begins so."""
        self.macro(
            f"""const buttons = [...document.querySelectorAll('.regelverk-panel button')];
            const button = buttons.find((each) => each.textContent.startsWith({json.dumps(label)}));
            if (!button) throw new Error(`There are only: ${{buttons.map((each) => each.textContent)}}`);
            button.click();""",
            user,
        )
        self.settle()

    def settle(self):
        """Waits for all that the game master's browser has in hand, by putting refused calls last in its queue."""
        self.macro(
            """for (let seen; seen !== parent.world.changes; parent.users.gm.errors.pop()) {
                seen = parent.world.changes;
                await game.modules.get('regelverk').api.intervene(null, []);
            }""",
            "gm",
        )

    def do(self, call, *values):
        """Calls a function of the stand-in, such as `world.remove`, and waits for what follows."""
        self.read(f"(values) => {call}(...values)", list(values))
        self.settle()

    def reload(self, user):
        self.read(f"async () => (await import('/stand_in.mjs')).load('{user}')")
        self.settle()

    def change_browser(self, user):
        self.read(f"delete world.browsers.{user}")
        self.reload(user)

    def intervene(self, *events):
        self.macro(f"await game.modules.get('regelverk').api.intervene(game.combat, {json.dumps(events)})", "gm")
        self.settle()

    def start(self, until="krin"):
        """Starts the fight, and ends the turns of all who come before that one."""
        self.press("gm", "Start the fight")
        while self.state["decision"]["actor"] != until:
            self.press("gm", "End the turn")

    def fighter(self, id):
        return next(each for each in self.state["fight"]["combatants"] if each["id"] == id)

    def sheet(self, id):
        return self.fighter(id)["character"]

    def actor(self, id):
        """A world's actor, or an unlinked token's."""
        return self.read("(id) => world.actorSource(id)", id)

    def statuses(self, id):
        """Each with whether it is an overlay."""
        return {each["_id"]: each["overlay"] for each in self.actor(id)["effects"]}

    def bars(self, id, user="ann"):
        return [bar and (bar["value"], bar["max"]) for bar in self.read(f"users.{user}.bars['{id}']")]

    def marks(self, id):
        row = next(each for each in self.read("world.combatants") if each["id"] == id)
        return {mark for mark in ("defeated", "hidden") if row[mark]}

    def seen_by(self, user):
        """Foundry shows an author's own whispers, and tells everyone of one with rolls."""
        return [
            each
            for each in self.messages
            if not each["whisper"] or user in (*each["whisper"], each["author"]) or each.get("rolls")
        ]

    def warnings(self):
        """The lines that the game master was whispered."""
        lists = [each for each in self.messages if each["whisper"] == ["gm"] and each["content"].startswith("<ul>")]
        return [line for each in lists for line in lines(each)]
