"""The odds of an attack, without making it."""

from bot.rules import odds
from bot.rules.combat import defence, flow
from bot.rules.combat.actions import Attack
from bot.rules.combat.base import Aid
from bot.rules.play import Play, View
from bot.rules.refusal import Refusal
from bot.rules.words import bar

_MOST_STEPS = 100_000  # they are worked out while other games wait
_MOST_LINES = 10


class AttackOdds(View):
    attack: Attack

    def apply(self, play: Play) -> None:
        turn = self.attack.turn(play, self.attack.actors(play)[:1])
        attacks = [beat for beat in flow.declared(play, turn) if beat.move.deed == "attack"]
        # Someone hidden may stand in the area of an attack.
        beats = [beat for beat in attacks if play.sees(play.concealment(beat.foe.sheet))][:_MOST_LINES]
        play.events.clear()  # what declaring it would cost has not happened
        for beat in beats:
            if not play.sees(play.veil(beat.foe.sheet)):
                raise Refusal(
                    f"The odds would give away {beat.foe.sheet.name}'s numbers.", "/odds dice:dex+melee diff 3"
                )
            play.private = play.private or play.veil(beat.me.sheet, beat.foe.sheet) is not None
        pools = [beat.pool() for beat in beats]
        if odds.cost(*pools) > _MOST_STEPS:
            raise Refusal(
                "Those dice tricks are too much work for an attack's odds.", "/odds dice:15 explode 10 diff 4"
            )
        for beat, pool in zip(beats, pools, strict=True):
            beat.move.charms = pool.named.charms
            value = defence.choice(beat.combat.defences(beat, Aid()), "")[1]
            hit, harm, unit = beat.combat.chance(beat, odds.odds_of(pool), value.amount)
            play.say(f" {bar(float(hit), 1)} {float(harm):.1f} {unit} on average", lead=f"{odds.percent(hit)} to hit")
            against = f"{beat.foe.sheet.name}'s {value.name} {value.amount}"
            play.say(f"{beat.me.sheet.name}'s {beat.weapon.name} at {pool.size}, against {against}", style="small")
