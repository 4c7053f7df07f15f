"""Second edition's turns: what can be done, flurries, and when DVs refresh."""

from collections import Counter

from bot.rules.actions.resources import report_health
from bot.rules.character import Character
from bot.rules.charms import lists_excellency
from bot.rules.combat import common, holds, states
from bot.rules.combat.base import Aid, Chance, Combat, Deed
from bot.rules.combat.beat import Beat
from bot.rules.combat.moves import Move
from bot.rules.effects import Boost
from bot.rules.encounter import combatant_of
from bot.rules.ex2 import attack, clinch, deeds, defences, values
from bot.rules.health import Shape, mark
from bot.rules.odds import Odds
from bot.rules.play import Play
from bot.rules.ruleset import Value
from bot.rules.turns import Fight, Fighter
from bot.rules.words import Part, dotted, signed

_KINDS = [
    "fierce",
    "pull",
    "sweep",
    "disarm",
    "clinch",
    "show off",
    "unexpected",
    "touch",
    "unblockable",
    "undodgeable",
]
_KINDS += ["poor visibility", "no visibility", "hold", "crush", "throw", "slam"]
_OTHER_WORDS = {"fierce blow": "fierce", "pulled": "pull", "pulling": "pull", "pull blow": "pull", "sweeping": "sweep"}
_OTHER_WORDS |= {"knockdown": "sweep", "grapple": "clinch", "dogpile": "clinch", "showing off": "show off"}
_OTHER_WORDS |= {"ambush": "unexpected", "surprise": "unexpected", "dark": "no visibility", "murky": "poor visibility"}
_ABANDONED_AIM = -2


class Ex2Combat(Combat):
    kinds = {kind: kind for kind in _KINDS} | _OTHER_WORDS
    ticking = True
    deeds = {
        "attack": Deed(attack.STEPS, attack.declare, attack.check, target=True, defended=True),
        "aim": Deed([deeds.aim], target=True, flurry=False, speed=3),
        "guard": Deed([deeds.guard], flurry=False, speed=3, defence=0, aliases=["wait", "delay"]),
        "move": Deed([deeds.move], deeds.require_footing, slot="", defence=0),
        "dash": Deed([deeds.dash], deeds.require_footing, speed=3, defence=-2, aliases=["run", "sprint"]),
        "jump": Deed([deeds.jump], deeds.require_footing),
        "rise": Deed([deeds.rise], deeds.require_prone, aliases=["rise from prone", "stand", "stand up", "get up"]),
        "ready": Deed([common.readied], common.take_in_hand, aliases=["ready weapon", "draw"]),
        "reload": Deed([common.reload]),
        "retrieve": Deed([deeds.retrieve], roll=deeds.retrieval, aliases=["retrieve weapon", "pick up"]),
        "miscellaneous": Deed([common.task], deeds.divide_attention, common.task_roll, aliases=["misc"]),
        "concentrate": Deed([deeds.drop_guard, common.task], roll=common.task_roll, defence=0),
        "charm": Deed([common.use_charm], flurry=False, speed=6, aliases=["simple charm"]),
        "coordinate": Deed(
            [deeds.coordinate], roll=deeds.coordination, target=True, defence=0, aliases=["coordinate attack"]
        ),
        "defend other": Deed([common.ward], target=True, friendly=True, aliases=["defend", "protect"]),
        "inactive": Deed([deeds.drop_guard], flurry=False, defence=0),
        "hide": Deed([deeds.surprise], roll=deeds.sneaking, target=True),
        "morale": Deed([deeds.morale], roll=deeds.valor, slot="", defence=0),
        "mount": Deed([deeds.mount], deeds.steed),
        "dismount": Deed([common.dismount]),
        "expose": Deed([deeds.expose], target=True, slot="", defence=0),
        "renew": Deed(
            [clinch.renew], clinch.declare_renewal, clinch.renewal, defended=True, speed=6, aliases=["renew clinch"]
        ),
        "release": Deed([clinch.let_go], slot="", defence=0, aliases=["let go"]),
        "control": Deed([clinch.choose_outcome, attack.crush], typed=False),
        "control mount": Deed([deeds.control_mount], roll=deeds.mount_check, typed=False, speed=1, defence=0),
    }

    def plan(self, beats: list[Beat]) -> None:
        if not (actions := [beat for beat in beats if beat.deed.slot]):
            return
        first = actions[0]
        state, sheet = me = first.me
        self._require_allowed(actions)
        if states.has(me, "mounted") and state.control > sheet.rating("ride") and first.move.deed != "dismount":
            moves = first.turn.moves
            at = next(index for index, move in enumerate(moves) if move is first.move)
            moves.insert(at, Move(actor=sheet.id, deed="control mount"))
            actions.insert(0, Beat(first.play, first.turn, moves[at]))
        attacked: Counter[int | None] = Counter()
        for index, beat in enumerate(actions):
            move = beat.move
            move.late.append(Part("flurry", -(len(actions) + index) * (len(actions) > 1)))
            move.dice.append(
                Part("abandoned aim", _ABANDONED_AIM * bool(state.aim and not state.up and not self._aimed(actions)))
            )
            if move.deed == "attack":
                move.onslaught, attacked[move.target] = attacked[move.target], attacked[move.target] + 1
                if state.advantage and (state.advantage.target, state.advantage.amount) == (move.target, 0):
                    move.kinds["unexpected"], state.advantage = 0, None
        state.aim = state.aim if first.move.deed == "aim" else None
        state.guarding, state.assisting, state.used = False, None, [first.move.deed]
        states.shift_defence(me, "last action", sum(beat.deed.defence for beat in actions))

    def _aimed(self, actions: list[Beat]) -> bool:
        return any(part.name == "aim" for beat in actions for part in beat.move.dice)

    def _require_allowed(self, actions: list[Beat]) -> None:
        first, names = actions[0], Counter(beat.move.deed for beat in actions)
        state, sheet = first.me
        for beat in actions:
            beat.forbid(len(actions) > 1 and not beat.deed.flurry, f"“{beat.move.deed}” cannot be part of a flurry.")
        first.forbid(names["jump"] > 1, "A flurry can hold only one jump.")
        attacks = [beat.weapon for beat in actions if beat.move.deed == "attack"]
        for weapon in attacks:
            times = sum(other.name == weapon.name for other in attacks)
            first.forbid(times > weapon.rate, f"{weapon.name} has Rate {weapon.rate}, and that is {times} attacks.")
        aborting = not state.up and (state.guarding or state.aim)
        first.forbid(aborting and (names["aim"] or names["guard"]), "An aim or guard cannot be broken off for another.")
        first.forbid(
            states.hinders(first.me, "clinched") and not names["inactive"], f"{sheet.name} is held in a clinch."
        )
        reason = f"{sheet.name} must renew the clinch with every action, or let go."
        renewing = names["renew"] or not states.hinders(first.me, "clinching")
        first.forbid(not renewing, reason, "/flurry actions:renew, attack Bandit", "/act action:release")

    def finish(self, beats: list[Beat]) -> str:
        actions, fight = [beat for beat in beats if beat.deed.slot], beats[0].fight
        if not (actions and fight):
            return ""
        attacks = [beat.weapon for beat in actions if beat.move.deed == "attack"]
        # A weapon drawn and swung in one flurry sets the pace.
        drawn = [
            b for b in actions if b.move.deed == "ready" and any(w.name.startswith(b.move.detail) for w in attacks)
        ]
        speed = max(
            b.move.speed or (b.weapon.speed if b.move.deed == "attack" else b.deed.speed)
            for b in actions
            if b not in drawn
        )
        penalty = sum(beat.deed.defence for beat in actions)
        return dotted(fight.end_turn(beats[0].me, speed), f"DV {signed(penalty)}" if penalty else "")

    def defences(self, beat: Beat, aid: Aid) -> dict[str, Value]:
        return defences.defences(beat, aid)

    def defence_pool(self, beat: Beat, option: str) -> str:
        stated = beat.foe.sheet.totals.get(f"{option} dv")
        return str(2 * stated) if stated else "+".join(defences.defence_traits(beat, option))

    def excellency(self, beat: Beat, motes: int, cap: int) -> str:
        """The Second, which is sure, unless the sheet lists only the First."""
        sheet, kind = beat.foe.sheet, beat.rules.kind(beat.foe.sheet)
        traits = ["dexterity", "dodge", "melee", "martial_arts"]
        if lists_excellency(sheet, 1, traits) and not lists_excellency(sheet, 2, traits):
            return f"1st {min(cap, motes * kind.dice_per_mote)}"
        points = min(motes // 2, cap if kind.cap == ["essence"] else cap // 2)
        return f"2nd {points}" if points else ""

    def chance(self, beat: Beat, odds: Odds, against: int) -> Chance:
        return attack.chance(beat, odds, against)

    def status(self, play: Play, character: Character) -> str:
        state = combatant_of(play, character)
        if state and states.has(Fighter(state, character), "inactive", "clinched", "clinching", "ambushed"):
            return "no DV"
        return f"Parry {values.parry(play, character).amount}, Dodge {values.dodge(play, character).amount}"

    def buttons(self, fight: Fight, fighter: Fighter) -> list[str]:
        if fighter.state.hold:
            return ["renew", "release"]
        lost = any(item.dropped for item in fighter.sheet.gear)
        urgent = (
            ["rise"] * states.has(fighter, "prone") + ["retrieve"] * lost + ["reload"] * states.has(fighter, "unloaded")
        )
        return ["attack", *urgent, "guard", "aim", "dash"]

    def safe_action(self, fighter: Fighter) -> str:
        return "" if fighter.state.hold or fighter.state.held_by else "guard"

    def interrupts(self, fighter: Fighter, moves: list[Beat]) -> bool:
        return fighter.state.guarding or fighter.state.aim is not None

    def begin_turn(self, fight: Fight, fighter: Fighter) -> None:
        (state, sheet), play = fighter, fight.play
        if not state.aim:  # finishing an aim refreshes nothing
            super().begin_turn(fight, fighter)
        state.guarding = False
        if state.advantage and state.advantage.amount:
            self._open_up(fight, fighter, state.advantage.target, state.advantage.amount)
        if fight.rules.health.shape(sheet) is Shape.DYING:
            mark(sheet, "lethal", 1)
            report_health(play, sheet, "loses a dying level")
        if state.held_by and (holder := play.docs.peek(Character, state.held_by)):
            if fight.rules.health.shape(holder).down:
                holds.release(fight, fighter)
            elif state.up:
                play.say(dotted(f"{sheet.name} is held, and inactive", fight.end_turn(fighter)), sheet, style="small")

    def end_turn(self, fight: Fight, fighter: Fighter) -> None:
        """An aim, a guard or a clinch does not last through a turn that is let pass."""
        state, sheet = fighter
        if state.hold and not state.used:
            holds.release(fight, fighter)
            fight.play.say(f"{sheet.name} does not renew the clinch, and so lets go.", sheet)
        state.aim, state.guarding = state.aim if "aim" in state.used else None, "guard" in state.used
        state.used = []

    def _open_up(self, fight: Fight, leader: Fighter, target: int, amount: int) -> None:
        leader.state.advantage = None
        if (sheet := fight.play.docs.peek(Character, target)) and combatant_of(fight.play, sheet):
            states.put(fight.fighter(sheet), "coordinated attack", Boost(defence=-amount)).ends = fight.header.now + 1
            fight.play.say(f"The coordinated attack opens {sheet.name} up: DV −{amount} on this tick.", sheet)


COMBAT = Ex2Combat()
