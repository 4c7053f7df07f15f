"""The parts of an attack that every ruleset has."""

from collections.abc import Sequence

from bot.rules import essence, hooks
from bot.rules.actions.resources import report_health
from bot.rules.combat import states
from bot.rules.combat.beat import Beat
from bot.rules.combat.defence import behind
from bot.rules.combat.moves import Move
from bot.rules.dice.roller import roll_dice, rolled_successes
from bot.rules.dice.tricks import MAX_POOL, NONE, TENS, Tricks
from bot.rules.effects import Charm
from bot.rules.events import Rolled
from bot.rules.gear import worn
from bot.rules.gear.items import Weapon
from bot.rules.health import mark
from bot.rules.model import DamageType
from bot.rules.names import matches, pick
from bot.rules.refusal import Refusal
from bot.rules.turns import Fighter
from bot.rules.words import clipped, count, dice, successes

_MOST_COUNTERS = 4


def arm(beat: Beat, natural: str = "") -> Weapon:
    """Choose the weapon: the one named, or else the one in hand that suits the range."""
    move, sheet = beat.move, beat.me.sheet
    ready = worn.weapons(beat.play, sheet)
    if move.weapon:  # improvised by whatever declared the attack
        return move.weapon
    if typed := natural or move.detail:
        if not matches(typed, ready, lambda weapon: weapon.name) and (
            kept := matches(typed, sheet.gear, lambda i: i.name)
        ):
            verb = "retrieve" if kept[0].dropped else "ready"
            raise Refusal(f"{kept[0].name} is not in {sheet.name}'s hand.", f"/act action:{verb} {kept[0].name}")
        move.weapon = pick(typed, ready, f"weapon of {sheet.name}'s", lambda weapon: weapon.name)
    else:
        move.weapon = next((weapon for weapon in ready if move.range and weapon.range), ready[0])
    if {"single shot", "slow"} & set(move.weapon.tags):
        beat.forbid(states.has(beat.me, "unloaded"), f"{move.weapon.name} must be reloaded.", "/act action:reload")
        states.put(beat.me, "unloaded")
    return move.weapon


def attack_roll(beat: Beat) -> Rolled | None:
    """Its report, unless the move shares an earlier roll."""
    move, earlier = beat.move, beat.turn.moves[: beat.turn.at]
    if move.shared:
        first = next(other for other in reversed(earlier) if not (other.shared or other.counter))
        move.successes, move.charms = first.successes, first.charms
        return None
    report = beat.roll().report
    report.detail = beat.brief
    report.label = "counterattack" if move.counter else f"at {beat.foe.sheet.name}" if beat.brief else report.label
    return report


def verdict(beat: Beat, hit: bool) -> None:
    """Say whether it hit. The margin would give away an NPC's defence, so then it goes behind Details."""
    move, me, foe = beat.move, beat.me.sheet, beat.foe.sheet
    move.hit = hit
    lead, text = "Hit" if hit else "Miss", ""
    if beat.brief or any(other.shared for other in beat.turn.moves):
        lead = f"Total {move.successes}" if beat.rules.name == "braincraft" else successes(move.successes)
        text = f" · {me.name} {'hits' if hit else 'misses'} {foe.name}"
    working = f" by {move.margin}" * bool(hit and move.margin) + f" against {move.met}"
    defenders = behind(beat, move.defence)
    if beat.play.veil(*(defender.sheet for defender in defenders)) is None:
        beat.say(text + working, lead=lead)
    else:
        beat.say(text, lead=lead)
        beat.detail(f"{'Hit' if hit else 'Miss'}{working}", *defenders)
    if move.successes and not hit:  # with none, the roll had failed already
        hooks.fell_short.run(beat.play, me, beat.pool)


def damage_roll(beat: Beat, size: int, working: str, doubles: bool = False, unit: str = "level") -> int:
    """It is shown only to who may see both sides' numbers, since its size gives away soak."""
    thrown = roll_dice(max(0, min(size, MAX_POOL)), Tricks(doubles=TENS if doubles else NONE), beat.play.die)
    rolled, secret = rolled_successes(thrown), beat.play.veil(beat.me.sheet, beat.foe.sheet)
    text = f"{working} = {dice(len(thrown))}"
    result = count(rolled, unit) if unit == "level" else f"{rolled} {unit}"
    beat.play.events.append(
        Rolled(result=result, label="damage", dice=thrown, working=text, secret=secret, detail=True)
    )
    if not beat.brief:
        beat.tell("", f"Damage: {text}", beat.me, beat.foe, small=True)
    return rolled


def wound(beat: Beat, victim: Fighter, kind: DamageType, levels: int) -> None:
    if not levels:
        beat.say(f"{victim.sheet.name} takes no damage.")
    else:
        states.brace(victim)
        mark(victim.sheet, kind, levels)
        report_health(beat.play, victim.sheet, f"takes {levels}{kind[0].upper()}")
    if beat.move.weapon:
        hooks.struck.run(beat.play, hooks.Blow(beat.me.sheet, victim.sheet, beat.move.weapon, kind, levels))


def _charms(beat: Beat) -> list[Charm]:
    running = {effect.name for effect in beat.me.sheet.effects}
    return [*beat.move.charms, *(charm for charm in beat.me.sheet.charms if charm.name in running)]


def inflict(beat: Beat) -> None:
    """Put on the target whatever the attacker's Charms say a hit does."""
    for charm in _charms(beat):
        if charm.state:
            states.brace(beat.foe)
            effect = states.put(beat.foe, charm.state)
            effect.turns = 1 + beat.foe.state.up if effect.name == "stunned" else None
            beat.say(f"{beat.foe.sheet.name} is {effect.name} ({charm.name}).")


def counterattack(beat: Beat) -> None:
    """It is resolved before the blow that provoked it lands, so that the two land together."""
    move, foe = beat.move, beat.foe
    running = {effect.name for effect in foe.sheet.effects}

    def usable(charm: Charm) -> bool:
        motes, willpower = sum(essence.motes_left(foe.sheet)), essence.willpower_left(foe.sheet)
        affordable = charm.motes <= motes and charm.willpower <= willpower
        return charm.name in running or (
            affordable and (not charm.initiative or 0 < charm.initiative <= foe.state.place)
        )

    known = [charm for charm in foe.sheet.charms if charm.counterattack and usable(charm)][:_MOST_COUNTERS]
    helpless = beat.rules.health.shape(foe.sheet).down or {"unexpected", "ambush", "savage", "slam"} & set(move.kinds)
    if not known or move.counter or helpless:
        return
    options = {"no": "No counterattack"} | {str(n): f"Counter: {clipped(c.name, 40)}" for n, c in enumerate(known)}
    if beat.play.veil(foe.sheet) is not None:
        options = {
            option: label.partition(":")[0] + f" {option}" * option.isdigit() for option, label in options.items()
        }
    # A Charm that was named in the defence is paid for, and so already chosen.
    named = any(charm.counterattack for charm in move.warding)
    answer = "" if named else beat.choose(foe, f"{foe.sheet.name}'s counterattack", options, optional=True)
    if answer == "no":
        return
    modifiers = "" if named else '"' + known[int(answer)].name.replace('"', " ") + '"'
    counter = Move(
        actor=foe.sheet.id, deed="attack", target=move.actor, modifiers=modifiers, counter=True, range=move.range
    )
    answering = Beat(beat.play, beat.turn, counter)
    try:
        assert answering.deed.declare
        answering.deed.declare(answering)
        answering.pool()
    except Refusal as refusal:
        beat.tell("", f"No counterattack. {refusal.reason}", foe, cover="No counterattack.", small=True)
        return
    beat.then(counter, at_once=True)
    beat.say(f" with {answering.weapon.name}", lead=f"{foe.sheet.name} counterattacks")


def disarmable(beat: Beat) -> Weapon:
    """The weapon that a disarm would take."""
    held = worn.weapons(beat.play, beat.foe.sheet)[0]
    fixed = {"natural", "worn"} & set(held.tags)
    beat.forbid(fixed, f"{beat.foe.sheet.name} holds nothing that can be knocked away.")
    return held


def drop_weapon(beat: Beat) -> str:
    weapon = worn.weapons(beat.play, beat.foe.sheet)[0]
    if item := worn.item_of(beat.foe.sheet, weapon):
        item.dropped = True
    return weapon.name


def only(beat: Beat, *kinds: Sequence[str]) -> None:
    """Refuse two manoeuvres of which only one can be made."""
    for group in kinds:
        if len(both := [kind for kind in group if kind in beat.move.kinds]) > 1:
            raise Refusal(f"An attack cannot be both {both[0]} and {both[1]}.")
