"""/extended: an extended roll that a table keeps for itself, worked at together or run as a race."""

from typing import ClassVar

from bot.rules import asking, cast, extended
from bot.rules.asking import MAX_ROLLERS, MODIFIERS, Asked, Roller
from bot.rules.dice.notation import parse
from bot.rules.events import Note, Question
from bot.rules.extended import Progress
from bot.rules.model import MAX_NAME, Doc, Model, Name
from bot.rules.names import fold, pick, tidy
from bot.rules.play import Action, Play, View
from bot.rules.refusal import Refusal, within
from bot.rules.views.pages import page_of
from bot.rules.words import clipped, count, dotted, listed, signed

MAX_GOAL = 10_000
MAX_TERMINUS = 1000
MAX_EFFORTS = 50  # that one user has open in a game
MAX_IN_GAME = 500


class Member(Model):
    roller: Roller
    progress: Progress  # in a race their own; otherwise only its count of rolls is used
    step: int = 0  # the effort's, after their last roll


class Effort(Doc):
    kind: ClassVar[str] = "effort"
    id: int
    name: Name
    owner: int
    channel: int
    asked: Asked
    progress: Progress
    interval: Name = ""
    race: bool = False
    members: list[Member] = []
    closed: bool = False  # only its members may roll
    veiled: bool = False  # its dice text is an NPC's
    secret: bool = False
    step: int = 0

    @property
    def key(self) -> str:
        return str(self.id)

    @property
    def keeper(self) -> int:
        return self.owner

    def member(self, roller: Roller) -> Member | None:
        return next((member for member in self.members if member.roller == roller), None)

    def join(self, roller: Roller) -> Member:
        within(len(self.members) + 1, 1, MAX_ROLLERS, "The number who take part")
        progress = Progress(goal=self.progress.goal, terminus=self.progress.terminus)
        self.members.append(Member(roller=roller, progress=progress))
        return self.members[-1]

    def leaders(self) -> list[Member]:
        """Of those who have finished a race, the ones with fewest rolls, and then most successes."""
        scores = [((m.progress.rolls, -m.progress.total), m) for m in self.members if m.progress.met]
        return [member for score, member in scores if score == min(score for score, _ in scores)]

    def may_roll(self, member: Member) -> bool:
        """Once someone has finished a race, the others roll only until they have had as long."""
        leaders = self.leaders()
        beaten = leaders and member.progress.rolls >= leaders[0].progress.rolls
        return not (self.race and (member.progress.over or beaten))

    def over(self, play: Play) -> bool:
        if not self.race:
            return self.progress.over
        return len(self.members) > 1 and not any(self.may_roll(m) and not m.roller.gone(play) for m in self.members)

    def terms(self) -> str:
        terminus = self.progress.terminus
        return dotted(
            "" if self.veiled else self.asked.text,
            "" if parse(self.asked.dice).difficulty and not self.veiled else f"difficulty {self.asked.difficulty}",
            f"goal {self.progress.goal}",
            self.interval and f"interval {self.interval}",
            f"terminus {count(terminus, 'roll')}" if terminus else "",
        )

    def show(self, play: Play) -> None:
        play.say(" · a race" if self.race and "race" not in fold(self.name).split() else "", lead=self.name)
        if not self.race:
            play.say(str(self.progress))
            return
        for member in sorted(self.members, key=lambda member: -member.progress.total):
            state = "finished" if member.progress.met else "out of rolls" if member.progress.failed else ""
            play.say(dotted(str(member.progress), member.roller.name(play), state), users=[member.roller.user])

    def conclude(self, play: Play) -> None:
        """Show where it stands, and then how it ended or the buttons to go on."""
        self.show(play)
        if not self.over(play):
            if self.race and self.leaders():
                play.say("The race ends when the others have had as many rolls.", style="small")
            play.offer("Roll", RollExtended(effort=self.id, step=self.step), main=True)
            play.offer("With modifiers…", RollExtendedWith(effort=self.id, step=self.step))
            for offer in play.events[-2:]:
                offer.passing = False  # they outlast a click on a stunt's button beside them
            return
        play.docs.remove(self)
        leaders = self.leaders() if self.race else []
        rolls = max(member.progress.rolls for member in leaders or self.members)
        took = f" It took {rolls} × {self.interval}." if self.interval else ""
        if leaders:
            names = listed(member.roller.name(play) for member in leaders)
            lead = f"{names} {'wins' if len(leaders) == 1 else 'tie'}."
            play.say(took, lead=lead, users=[member.roller.user for member in leaders])
        elif self.progress.met:
            play.say(f" The goal is reached.{took}", lead="Complete.")
        else:
            play.say(f" The terminus came before the goal.{took}", lead="Failed.")

    def seen_by(self, play: Play) -> bool:
        if play.storyteller or self.owner == play.actor.user:
            return True
        near = self.channel == play.actor.channel or any(member.roller.is_mine(play) for member in self.members)
        return near and not self.secret


def efforts(play: Play) -> list[Effort]:
    """Those that the caller may know of, this channel's first."""
    seen = [effort for effort in play.docs.all(Effort) if effort.seen_by(play)]
    return sorted(seen, key=lambda effort: (effort.channel != play.actor.channel, -effort.id))


def _find(play: Play, name: str | None) -> Effort:
    known = efforts(play)
    if not known:
        raise Refusal("There is no extended roll here.", "/extended start dice:dex+athletics goal:10")
    if name:
        return play.docs.edit(pick(name, known, "extended roll", lambda effort: effort.name))
    here = [effort for effort in known if effort.channel == play.actor.channel] or known
    mine = [e for e in here if e.owner == play.actor.user or any(m.roller.is_mine(play) for m in e.members)] or here
    if len(mine) > 1:
        raise Refusal(f"Say which: {listed((effort.name for effort in mine), 'or')}.", f"name:{mine[0].name}")
    return play.docs.edit(mine[0])


def _refuse_hidden(play: Play, effort: Effort, rollers: list[Roller]) -> None:
    if not effort.secret and play.concealment(*(roller.peek(play) for roller in rollers)) is not None:
        raise Refusal("Someone hidden can only take part in a secret extended roll.", "secret:True")


class StartExtended(Action):
    dice: str
    goal: int
    difficulty: int | None = None
    name: str | None = None
    interval: str | None = None
    terminus: int | None = None
    race: bool = False
    target: str | None = None
    character: str | None = None
    secret: bool = False

    def apply(self, play: Play) -> None:
        everyone = play.docs.all(Effort)
        if len(everyone) >= MAX_IN_GAME or sum(e.owner == play.actor.user for e in everyone) >= MAX_EFFORTS:
            reason = f"A user can have {MAX_EFFORTS} extended rolls open, and a game {MAX_IN_GAME}."
            raise Refusal(reason, "/extended drop")
        own = [Roller.of(play, c) for c in cast.several(play, self.character)] if self.character else []
        others = asking.rollers(play, self.target) if self.target else []
        if others and not own and not play.storyteller:
            own = [Roller.of(play, cast.active(play))]
        named = list({roller.id: roller for roller in own + others}.values())
        asked = Asked.of(play, self.dice, named or [Roller.of(play, cast.active(play))])
        if None not in (self.difficulty, asked.difficulty) and self.difficulty != asked.difficulty:
            raise Refusal(f"That gives two difficulties, {asked.difficulty} and {self.difficulty}. Give one.")
        given = next((number for number in (self.difficulty, asked.difficulty) if number is not None), 1)
        asked.difficulty = within(given, 1, 200, "An extended roll's difficulty")
        effort = Effort(
            id=play.docs.new_id(),
            name=self._name(play),
            owner=play.actor.user,
            channel=play.actor.channel,
            asked=asked,
            progress=Progress(
                goal=within(self.goal, 1, MAX_GOAL, "A goal"),
                terminus=None if self.terminus is None else within(self.terminus, 1, MAX_TERMINUS, "A terminus"),
            ),
            interval=tidy(self.interval, "An interval") if self.interval else "",
            race=self.race,
            closed=len(named) > self.race,
            veiled=play.veil(*(roller.peek(play) for roller in own)) is not None,
            secret=self.secret,
        )
        _refuse_hidden(play, effort, named)
        for roller in named:
            effort.join(roller)
        play.private = effort.veiled
        play.docs.add(effort).conclude(play)
        who = f"for {listed(roller.name(play) for roller in named)}" if effort.closed else "anyone may roll"
        play.say(dotted(effort.terms(), who), style="small")
        if self.secret:
            play.keep_secret("A secret extended roll was started.")

    def _name(self, play: Play) -> str:
        taken = {fold(effort.name) for effort in efforts(play) if effort.channel == play.actor.channel}
        if name := self.name or clipped(parse(self.dice).label, MAX_NAME):
            if fold(name) in taken:
                raise Refusal(f"There is already an extended roll called “{tidy(name)}” here.", "/extended roll")
            return tidy(name)
        stem = "Race" if self.race else "Extended roll"
        return next(name for n in range(len(taken) + 1) if fold(name := f"{stem} {n + 1}" if n else stem) not in taken)


class RollExtended(Action):
    button: ClassVar[str] = "extended"
    effort: int | None = None
    step: int | None = None
    name: str | None = None
    dice: str = ""
    modifiers: str = ""
    character: str = ""

    @classmethod
    def carried(cls) -> list[str]:
        return ["effort", "step"]

    def apply(self, play: Play) -> None:
        effort = play.docs.get(Effort, self.effort) if self.effort else _find(play, self.name)
        if effort is None or not effort.seen_by(play):
            raise Refusal("That extended roll is over, or was dropped.", "/extended list")
        rollers = self._who(play, effort)
        _refuse_hidden(play, effort, rollers)
        for roller in rollers:
            asking.hold_budget(play)
            if not effort.over(play):
                self._roll(play, effort, roller)
        effort.conclude(play)
        if effort.secret:
            play.keep_secret("A secret roll was made.")

    def _who(self, play: Play, effort: Effort) -> list[Roller]:
        if self.character.strip():
            return [Roller.of(play, character) for character in cast.several(play, self.character)]
        own = Roller.of(play, cast.active(play) if effort.closed else cast.default(play))
        mine = [member for member in effort.members if member.roller.is_mine(play)]
        if effort.member(own) or not (mine or effort.closed) or (own.character and not effort.closed):
            return [own]
        if not mine and play.storyteller and len(effort.members) == 1:
            mine = effort.members
        return [member.roller for member in [m for m in mine if effort.may_roll(m)] or mine] or [own]

    def _roll(self, play: Play, effort: Effort, roller: Roller) -> None:
        roller.take_charge(play)
        member = effort.member(roller)
        if member is None and effort.closed:
            names = listed(member.roller.name(play) for member in effort.members)
            raise Refusal(f"{effort.name} is only for {names}.", "/extended roll character:…")
        member = member or effort.join(roller)
        if not effort.may_roll(member):
            raise Refusal(f"{roller.name(play)} has no more rolls in {effort.name}.")
        if self.step is not None and member.step > self.step:
            again = RollExtended(effort=effort.id, step=effort.step).offer("Roll the next", main=True)
            raise Refusal("You have rolled since that message, so nothing was rolled now.", offers=[again])
        pool = effort.asked.pool(play, roller, self.modifiers, self.dice)
        typed = self.effort is None and bool(self.dice or self.modifiers)
        play.private = play.private or (typed and play.veil(pool.character) is not None)
        result = asking.throw(play, pool)
        if fold(result.report.label) == fold(effort.name):
            result.report.label = ""
        pool.rules.reward(play, result)
        change = extended.advance(play, member.progress if effort.race else effort.progress, result)
        effort.step += 1
        member.step = effort.step
        member.progress.rolls += not effort.race
        if result.botch:
            play.say(f"The effort is ruined, and starts over{f': {-change} lost' if change else ''}.")
        else:
            play.say(f"{signed(change)} towards the goal" if change else "No progress", style="small")


class RollExtendedWith(RollExtended):
    button: ClassVar[str] = "extendedwith"
    asks: ClassVar[tuple[Question, ...]] = (
        MODIFIERS,
        Question("dice", "Another pool, if it suits better", "str+athletics"),
        Question("character", "Who, if not your own"),
    )
    asking: ClassVar[str] = "Your roll"


class DropExtended(Action):
    name: str | None = None

    def apply(self, play: Play) -> None:
        effort = _find(play, self.name)
        if effort.owner != play.actor.user and not play.storyteller:
            raise Refusal(f"Only whoever started {effort.name}, or a Storyteller, can drop it.")
        play.docs.remove(effort)
        effort.show(play)
        play.say("Dropped.")
        if effort.secret:
            play.keep_secret("A secret extended roll was dropped.")


class ListExtended(View):
    button: ClassVar[str] = "efforts"
    pages: ClassVar[bool] = True
    page: int = 0

    def apply(self, play: Play) -> None:
        play.private, known = True, efforts(play)
        if not known:
            raise Refusal("There is no extended roll here.", "/extended start dice:dex+athletics goal:10")
        for effort in page_of(play, known, self.page, lambda page: ListExtended(page=page), size=5):
            effort.show(play)
            play.events.append(Note(text=dotted(effort.terms(), "secret" * effort.secret), style="small"))
            play.offer(f"Roll {effort.name}", RollExtended(effort=effort.id, step=effort.step))
