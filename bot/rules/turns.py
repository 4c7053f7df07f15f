"""Whose turn it is, in any ruleset. It follows from each combatant's state, never from a place in a list."""

from typing import NamedTuple

from bot.rules import hooks
from bot.rules.character import Character
from bot.rules.encounter import Combatant, Encounter, Order, roster
from bot.rules.play import Play
from bot.rules.refusal import Refusal
from bot.rules.ruleset import rules_for
from bot.rules.words import listed


class Fighter(NamedTuple):
    """A combatant with their sheet, both ready to be changed."""

    state: Combatant
    sheet: Character


class Fight:
    def __init__(self, play: Play, header: Encounter) -> None:
        self.play = play
        self.header = play.docs.edit(header)
        self.rules = rules_for(header.ruleset)
        self.order: Order = self.rules.order

    @classmethod
    def here(cls, play: Play) -> "Fight | None":
        header = play.docs.peek(Encounter, play.actor.channel)
        return cls(play, header) if header else None

    @classmethod
    def required(cls, play: Play, fight_id: int | None = None) -> "Fight":
        fight = cls.here(play)
        if fight_id is not None and (fight is None or fight.header.id != fight_id):
            raise Refusal("That fight is over.", "/combat start")
        if fight is None:
            raise Refusal("There is no fight in this channel.", "/combat start")
        return fight

    @property
    def run_by_actor(self) -> bool:
        return self.play.storyteller or self.play.actor.user == self.header.runner

    def require_runner(self, to: str) -> None:
        if not self.run_by_actor:
            raise Refusal(f"Only a Storyteller or whoever runs this fight can {to}.")

    @property
    def moment(self) -> str:
        return f"{self.order.unit.capitalize()} {self.header.now}"

    def ordered(self) -> list[Combatant]:
        return sorted(roster(self.play), key=lambda combatant: self.order.rank(self.header, combatant))

    def sheet(self, combatant: Combatant) -> Character:
        character = self.play.docs.peek(Character, combatant.character)
        assert character, "a character leaves its fights before it is deleted"
        return character

    def fighter(self, character: Character) -> Fighter:
        state = self.play.docs.get(Combatant, f"{self.header.channel}/{character.id}")
        if state is None:
            raise Refusal(f"{character.name} is not in this fight.", "/combat join")
        return Fighter(state, self.play.docs.edit(character))

    def is_down(self, combatant: Combatant) -> bool:
        return self.rules.health.shape(self.sheet(combatant)).down

    def end_turn(self, fighter: Fighter, speed: int | None = None) -> str:
        """Close a turn, and say when the next is. `call_next` then finds who is up."""
        state = fighter.state
        self.header.begun, state.up = True, False
        state.turn += 1
        for effect in state.effects:
            effect.turns = effect.turns and effect.turns - 1
        self._expire(state)
        return self.order.spend_turn(self.header, state, speed)

    def call_next(self) -> None:
        """Move on until someone who can act is up, and ping whoever newly is."""
        were_up = {(c.key, c.turn) for c in roster(self.play) if c.up}
        if not self.header.begun:  # a newcomer may have gone ahead of them
            for combatant in roster(self.play):
                if combatant.up:
                    self.play.docs.edit(combatant).up = False
        while any(not self.is_down(combatant) for combatant in roster(self.play)):
            combatants = roster(self.play)
            if due := self.order.due(self.header, combatants):
                for combatant in due:
                    self._begin_turn(combatant)
            elif any(combatant.up for combatant in combatants):
                break
            else:
                before = self.header.now
                self.order.advance(self.play, self.header)
                hooks.fight_moved.run(self.play, [self.sheet(c) for c in combatants], self.header.now - before)
                for combatant in roster(self.play):
                    self._expire(combatant)
        self._ping([self.sheet(c) for c in self.ordered() if c.up and (c.key, c.turn) not in were_up])

    def _begin_turn(self, combatant: Combatant) -> None:
        fighter = self.fighter(self.sheet(combatant))
        fighter.state.up = True
        hooks.turn_began.run(self.play, fighter.sheet)
        if self.is_down(combatant):
            self.end_turn(fighter)

    def _expire(self, combatant: Combatant) -> None:
        over = [e for e in combatant.effects if e.turns == 0 or (e.ends is not None and e.ends <= self.header.now)]
        if over:
            sheet = self.sheet(combatant)
            self.play.docs.edit(combatant).effects = [effect for effect in combatant.effects if effect not in over]
            self.play.say(f"Ended on {sheet.name}: {listed(effect.name for effect in over)}.", sheet, style="small")

    def _ping(self, characters: list[Character]) -> None:
        if characters:
            names = [character.name for character in characters if not character.hidden] or ["the Storyteller"]
            users = list(dict.fromkeys(user for character in characters for user in self.play.answerers(character)))
            self.play.wait_on(users, f"{self.moment}: {listed(names, most=6)} {'is' if len(names) == 1 else 'are'} up.")
