"""Running a fight: who is in it, and the passing of turns."""

import re
from typing import ClassVar

from bot.rules import cast, hooks, sheet_text
from bot.rules.actions.characters import admit
from bot.rules.amounts import read_amounts
from bot.rules.character import MAX_ENTRIES, Character, Sheet
from bot.rules.effects import Effect, read_boost
from bot.rules.encounter import MAX_COMBATANTS, Combatant, Encounter, combatant_of, roster
from bot.rules.model import MAX_NAME, RulesetName
from bot.rules.names import fold, pick, tidy
from bot.rules.play import Action, Play
from bot.rules.prompt import require_consent
from bot.rules.refusal import Refusal, within
from bot.rules.rolling import ruleset_here
from bot.rules.ruleset import RULESETS, rules_for
from bot.rules.turns import Fight, Fighter
from bot.rules.words import count, dotted, listed

MAX_SPEED = 1000


def names(characters: list[Character]) -> str:
    return listed((character.name for character in characters), most=6)


def fighters_named(fight: Fight, name: str | None) -> list[Fighter]:
    """Combatants whose place in the order the caller may change: their own, or any in a fight that they run."""
    characters = cast.targets(fight.play, name)
    fighting = [character for character in characters if combatant_of(fight.play, character)] or characters
    for character in fighting:
        if fight.play.controls(character) or not fight.run_by_actor:
            cast.take_charge(fight.play, character)
        fight.play.private = fight.play.private or (character.hidden and bool(name))
    return [fight.fighter(character) for character in fighting]


def _enter(fight: Fight, characters: list[Character], modifiers: str) -> None:
    play, header, leader = fight.play, fight.header, characters[0]
    if leader.ruleset != header.ruleset:
        raise Refusal(f"{leader.name} is for {RULESETS[leader.ruleset]}, and this fight is {RULESETS[header.ruleset]}.")
    joining = [
        play.docs.add(Combatant(channel=header.channel, character=character.id, joined=play.docs.new_id()))
        for character in characters
    ]
    fight.order.enter(play, header, joining, leader, modifiers)
    joins = f"{names(characters)} {'joins' if len(characters) == 1 else 'join'} the fight"
    if fight.order.public:
        play.say(f"{joins} at {fight.order.measure} {joining[0].place}.", leader)
    else:
        play.figure(f"{joins} at {fight.order.measure} {joining[0].place}.", leader, cover=f"{joins}.", small=False)


def _require_room(play: Play, newcomers: int) -> None:
    if len(roster(play)) + newcomers > MAX_COMBATANTS:
        raise Refusal(f"A fight can have at most {MAX_COMBATANTS} combatants, and this one has {len(roster(play))}.")


class StartFight(Action):
    ruleset: RulesetName | None = None

    def apply(self, play: Play) -> None:
        if Fight.here(play):
            raise Refusal("There is already a fight in this channel.", "/combat board", "/combat end")
        rules = rules_for(play.game.ruleset or self.ruleset or ruleset_here(play, cast.active(play)))
        if self.ruleset not in (None, rules.name):
            raise Refusal(f"{play.game.name} plays {RULESETS[rules.name]}.", "/combat start")
        actor, now = play.actor, rules.order.first
        play.docs.add(
            Encounter(id=play.docs.new_id(), channel=actor.channel, ruleset=rules.name, runner=actor.user, now=now)
        )
        play.say("A fight begins.")


class JoinFight(Action):
    button: ClassVar[str] = "join"
    fight: int | None = None
    character: str | None = None
    modifiers: str = ""

    def apply(self, play: Play) -> None:
        fight = Fight.required(play, self.fight)
        own = None if self.character else cast.active(play)
        characters = [own] if own else cast.several(play, self.character)
        joining = [character for character in characters if not combatant_of(play, character)]
        if not joining:
            raise Refusal(f"Already in this fight: {names(characters)}.", "/combat add name:Bandit count:4")
        _require_room(play, len(joining))
        for character in joining:
            _enter(fight, [character], self.modifiers)
        fight.call_next()


class AddCombatants(Action):
    name: str
    count: int = 1
    stats: str = ""
    hidden: bool = False
    modifiers: str = ""

    def apply(self, play: Play) -> None:
        fight = Fight.required(play)
        fight.require_runner("add NPCs")
        _require_room(play, within(self.count, 1, MAX_COMBATANTS, "The count"))
        sheet = self._sheet(fight)
        sheet_text.read(sheet, self.stats)
        characters = []
        for name in self._names(play, sheet.name):
            character = admit(play, sheet.model_copy(update={"name": name}), npc=True, fight=play.actor.channel)
            character.hidden, character.group = self.hidden, sheet.name if name != sheet.name else ""
            characters.append(character)
        _enter(fight, characters, self.modifiers)
        fight.call_next()

    def _sheet(self, fight: Fight) -> Sheet:
        name = tidy(self.name)
        npcs = sorted((c for c in cast.controlled(fight.play) if c.npc), key=lambda c: c.fight is not None)
        # A saved NPC, or failing that one of the group that the newcomers reinforce.
        for npc in npcs:
            known = npc.group or npc.name
            if fold(known) == fold(name) and not (npc.fight and self.stats):
                return npc.sheet().model_copy(update={"name": known} | (_unhurt(fight) if npc.fight else {}))
        return fight.rules.blank(name)

    def _names(self, play: Play, name: str) -> list[str]:
        taken = {fold(c.name) for c in play.docs.all(Character) if combatant_of(play, c)}
        if self.count == 1 and not taken & {fold(name), fold(f"{name} 1")}:
            return [name]
        numbered = (f"{name[: MAX_NAME - 4]} {number}" for number in range(1, 2 * MAX_COMBATANTS + 1))
        return [candidate for candidate in numbered if fold(candidate) not in taken][: self.count]


def _unhurt(fight: Fight) -> dict[str, object]:
    blank = fight.rules.blank("")
    return {field: getattr(blank, field) for field in ("damage", "wounds", "spent", "anima", "effects")}


class NextTurn(Action):
    speed: int | None = None
    character: str | None = None

    def apply(self, play: Play) -> None:
        fight = Fight.required(play)
        up = [fight.sheet(combatant) for combatant in fight.ordered() if combatant.up]
        if not up:
            fight.call_next()
            if not play.events:
                raise Refusal("Nobody in this fight can act.", "/combat join", "/combat end")
            return
        if self.character:
            fighters = fighters_named(fight, self.character)
            fighters = [fighter for fighter in fighters if fighter.state.up] or fighters
        else:
            mine = [c for c in up if play.actor.user in play.answerers(c)] or (up if fight.run_by_actor else [])
            if not mine:
                waiting = names([character for character in up if not character.hidden]) or "the Storyteller"
                raise Refusal(f"It is not your turn. The fight is waiting on {waiting}.")
            fighters = [fight.fighter(mine[0])]
        end_turns(fight, fighters, self.speed)


def end_turns(fight: Fight, fighters: list[Fighter], speed: int | None) -> None:
    play = fight.play
    if speed is not None and fight.order.unit != "tick":
        raise Refusal(f"{RULESETS[fight.rules.name]} has rounds, so a turn has no Speed.", "/combat next")
    for fighter in fighters:
        if not (fighter.state.up or fight.run_by_actor):
            raise Refusal(f"It is not {fighter.sheet.name}'s turn. A Storyteller can let them act out of turn.")
        play.stood_in = play.stood_in or fighter.sheet.owner not in (None, play.actor.user)
    speed = speed if speed is None else within(speed, 1, MAX_SPEED, "Speed")
    sheets = [fighter.sheet for fighter in fighters]
    outcomes = [fight.end_turn(fighter, speed) for fighter in fighters]
    play.say(dotted(f"Turn over for {names(sheets)}", outcomes[0]), *sheets, style="small")
    fight.call_next()


class EndTurn(Action):
    """The board's button. It ends the turn that it was drawn for, and no later one."""

    button: ClassVar[str] = "endturn"
    fight: int
    character: int
    turn: int
    group: bool = False
    speed: int | None = None

    def apply(self, play: Play) -> None:
        fight = Fight.required(play, self.fight)
        first = cast.by_id(play, self.character)
        combatant = combatant_of(play, first)
        if not (combatant and combatant.up and combatant.turn == self.turn):
            raise Refusal("That turn is over already.")
        if not fight.run_by_actor:
            cast.take_charge(play, first)
        up = [fight.sheet(c) for c in fight.ordered() if c.up]
        members = [c for c in up if (c.group, c.owner) == (first.group, first.owner)] if self.group else [first]
        end_turns(fight, [fight.fighter(member) for member in members], self.speed)


class SetCombatant(Action):
    target: str | None = None
    place: int | None = None
    hidden: bool | None = None
    runner: int | None = None

    def apply(self, play: Play) -> None:
        fight = Fight.required(play)
        if not (play.actor.manager and self.runner):
            fight.require_runner("change its order")
        if self.runner:
            fight.header.runner = self.runner
            play.wait_on([self.runner], "This fight is now run by", ping=False)
            for combatant in roster(play):
                if (sheet := fight.sheet(combatant)).fight and sheet.owner:
                    play.docs.edit(sheet).owner = self.runner
        elif self.place is None and self.hidden is None:
            raise Refusal("Say what to change.", "/combat set target:Bandit initiative:7", "/combat set runner:@name")
        else:
            for fighter in fighters_named(fight, self.target):
                self._change(fight, fighter)
            fight.call_next()

    def _change(self, fight: Fight, fighter: Fighter) -> None:
        state, sheet, play = fighter.state, fighter.sheet, fight.play
        if self.hidden is not None:
            if not sheet.npc:
                raise Refusal("Only an NPC can be hidden.")
            cast.take_charge(play, sheet).hidden = self.hidden
            play.private = play.private or self.hidden
            play.say(f"{sheet.name} is {'hidden' if self.hidden else 'revealed'}.", sheet)
        if self.place is not None:
            by_tick = fight.order.unit == "tick"
            state.place = within(self.place, fight.header.now if by_tick else -1000, 1_000_000, fight.order.measure)
            state.up = state.up and not (by_tick and state.place > fight.header.now)
            play.say(f"{sheet.name} is now at {fight.order.measure} {state.place}.", sheet)


class AddEffect(Action):
    name: str
    target: str | None = None
    duration: str = ""
    modifiers: str = ""

    def apply(self, play: Play) -> None:
        fight, name, boost = Fight.required(play), tidy(self.name), read_boost(self.modifiers)
        for state, sheet in affected(fight, self.target, f"put {name} on"):
            effect = Effect(name=name, boost=boost)
            self._time(fight, state, effect)
            state.effects = [*(other for other in state.effects if fold(other.name) != fold(name)), effect]
            within(len(state.effects), 0, MAX_ENTRIES, "The number of effects")
            play.say(dotted(f"{sheet.name}: {name}", str(boost), lasting(fight, effect)), sheet)

    def _time(self, fight: Fight, state: Combatant, effect: Effect) -> None:
        if re.fullmatch(r"|(?:1 |one |the )?(?:scene|fight)", fold(self.duration)):
            return
        unit = fight.order.unit
        units = {"clock": f"{unit[0]}|{unit}s?", "turns": "turns?|actions?"}
        amounts = read_amounts(self.duration, units, f"3 {unit}s", "1 turn")
        if len(amounts) > 1 or not amounts.total():
            raise Refusal("Give one length of at least 1.", f"3 {unit}s", "1 turn")
        if amounts["turns"]:
            effect.turns = amounts["turns"]
        else:  # a round in which its bearer has already acted does not count
            effect.ends = fight.header.now + amounts.total() + (unit == "round" and state.acted >= fight.header.now)


def affected(fight: Fight, name: str | None, to: str) -> list[Fighter]:
    """Combatants whom the caller may affect: anyone, in a fight that they run or have joined."""
    play = fight.play
    characters = cast.targets(play, name)
    fighters = [fight.fighter(c) for c in [c for c in characters if combatant_of(play, c)] or characters]
    joined = fight.run_by_actor or any(combatant_of(play, character) for character in cast.owned(play))
    for fighter in fighters:
        if not joined:
            require_consent(play, fighter.sheet, f"{to} {fighter.sheet.name}")
        play.private = play.private or fighter.sheet.hidden
    return fighters


def lasting(fight: Fight, effect: Effect) -> str:
    if effect.turns:
        return f"for {count(effect.turns, 'turn')}"
    return f"until {fight.order.unit} {effect.ends}" if effect.ends is not None else ""


class RemoveEffect(Action):
    name: str
    target: str | None = None

    def apply(self, play: Play) -> None:
        fighters = fighters_named(Fight.required(play), self.target)
        name = pick(self.name, {effect.name for fighter in fighters for effect in fighter.state.effects}, "effect")
        for state, sheet in fighters:
            state.effects = [effect for effect in state.effects if effect.name != name]
            play.say(f"Ended on {sheet.name}: {name}.", sheet)


def leave(fight: Fight, combatant: Combatant) -> None:
    sheet = fight.sheet(combatant)
    fight.play.docs.remove(combatant)
    hooks.left_fight.run(fight.play, sheet)
    if sheet.fight:
        cast.dismiss(fight.play, sheet)
    elif sheet.hidden:
        fight.play.docs.edit(sheet).hidden = False


class RemoveCombatant(Action):
    target: str | None = None

    def apply(self, play: Play) -> None:
        fight = Fight.required(play)
        for state, sheet in fighters_named(fight, self.target):
            play.say(f"{sheet.name} leaves the fight.", sheet)
            leave(fight, state)
        fight.call_next()


class EndFight(Action):
    def apply(self, play: Play) -> None:
        fight = Fight.required(play)
        if not play.actor.manager or play.game.name:
            fight.require_runner("end it")
        for combatant in roster(play):
            leave(fight, combatant)
        play.docs.remove(fight.header)
        play.say(f"The fight ends on {fight.moment.lower()}. Wounds and spent motes stay on the sheets.")
