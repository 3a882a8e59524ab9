"""The stand-in for Foundry, as its users work it."""

import html
import json
import re
from pathlib import Path

MODULE = Path(__file__).parents[3] / "examples" / "foundry"

# A world as it is stored. Its passphrase was stretched by Node's own scrypt, and as little as can be.
PASSPHRASE = "ghouls in the cellar"
KEYS = {"stored": "T/U/8TmtIWP6jn+2c8YMNGBOty8DdYzAFwHFZdJjEpM="}
LOCK = {
    "id": "stored",
    "salt": "ECeD3b2lcThLeBarRDSfFQ==",
    "cost": {"N": 2, "r": 8, "p": 1},
    "key": "3bqH+91+ogey+UjDKDHw5vMCXruNLVLCBLibXjsAbuwxGn7pBYK9CibEgGulFCL9yGm0fWyBqZvu13mRlIBREkoQ3VVk1igz",
}


def lines(message):
    return [html.unescape(line) for line in re.findall("<li>(.*?)</li>", message["content"])]


class Table:
    def __init__(self, page):
        self.page = page
        self.read = page.evaluate
        self.game_master = "gm"

    @property
    def messages(self):
        return self.read("world.messages")

    @property
    def state(self):
        """As the game master's browser opens it."""
        script = "return (await import('/module/scripts/fight/state.mjs')).stateOf(game.combat)"
        return self.macro(script, self.game_master)

    @property
    def view(self):
        return json.loads(self.read("world.combat.flags.regelverk.state"))["view"]

    @property
    def sent(self):
        """All that Foundry sends to every browser, but for the sealed texts' noise."""
        whole = self.read("JSON.stringify({ ...world, clients: null, browsers: null, moves: null, changes: null })")
        return re.sub(r"sealed:[\w+/=]+", "", whole)

    @property
    def has_sent_marks(self):
        return bool(re.search(r"(?<![\w.])7[37]\d\b|classified", self.sent))

    def story(self, user="gm"):
        return self.frame(user).locator(".regelverk-sealed details li").all_text_contents()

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
            """for (let seen; seen !== parent.world.changes; parent.users[game.user.id].errors.pop()) {
                seen = parent.world.changes;
                await game.modules.get('regelverk').api.intervene(null, []);
            }""",
            self.game_master,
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

    def leave(self, user):
        self.read(f"async () => (await import('/stand_in.mjs')).leave('{user}')")
        self.game_master = self.read("world.activeGM")
        self.settle()

    def passphrase(self, form, *typed, user="gm"):
        """Fills in a form of the window, and waits until that has closed or has said what is wrong."""
        self.frame(user).locator(f".regelverk-passphrase form[name={form}]").evaluate(
            """async (form, typed) => {
                const { errors } = parent.users[game.user.id];
                const before = errors.length;
                form.querySelectorAll("input").forEach((input, position) => (input.value = typed[position]));
                form.requestSubmit();
                while (document.querySelector(".regelverk-passphrase") && errors.length === before) {
                    await new Promise((resolve) => setTimeout(resolve, 5));
                }
            }""",
            typed,
        )
        self.settle()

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
        return self.frame("gm").locator(".regelverk-sealed > ul > li").all_text_contents()
