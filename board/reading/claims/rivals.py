"""Claims that name a rival: a ram, a block, following, and fire."""

from collections.abc import Iterator
from typing import Any

from board.reading.claims.claim import Claim
from board.reading.claims.targets import TOPICS, Targets, lead_of, towards
from board.reading.grammar.clauses import Clause, Voice
from board.reading.grammar.markup import Zone
from board.reading.grammar.terms import Term

_LIGHT_VERBS = ("attempt", "drive", "press", "keep", "move")


class Rivals(Targets):
    def claims(self, clause: Clause) -> Iterator[Claim]:
        if (
            clause.first("figurative")
            and not clause.first("weapon", "car")
            and (clause.voice < Voice.SAID or not clause.first("ram", "block", "match", "tail"))
        ):
            return
        attack = self._fire(clause), self._ram(clause)
        yield from filter(None, (*attack, self._block(clause)))
        if not any(attack) and (claim := self._follow(clause)):
            yield claim

    def _ram(self, clause: Clause) -> Claim | None:
        action = next((term for term in clause.all("ram") if _is_action(clause, term)), None)
        loose = action is None
        if action is None and not clause.first("weapon", "fire", "ram", "dodge", "tail"):
            action = next((t for t in clause.all("hit") if _is_action(clause, t)), None)
            if not action and clause.first("car", "body"):
                action = clause.first("throw") or (clause.first("body") if clause.bare else None)
                rivals = self._objects(clause, action) if action else []
                action = action if any(towards(clause, r.term) for r in rivals) else None
            action = action or self._driven_into(clause)
            if action and not self._objects(clause, action):
                vague = clause.first("someone", "anyone", "from_side")
                vague = vague or (
                    action
                    if clause.bare
                    and action.verb == "first"
                    and not clause.first("slower", "full_brake", "pedal", "utmost", "edge")
                    else None
                )
                action = action if vague and clause.voice >= Voice.SAID else None
        if action and loose and clause.first("settle"):
            return None
        if action is None and clause.first("target") and clause.verbless:
            action = clause.first("ram")  # «Цель для тарана: Кот»
        if action is None or (clause.first("dodge") and not action.verb):
            return None
        claim = self._aimed("ram", "ram", clause, action)
        claim.loose = loose and not clause.first("body", "car", "from_side")
        ways = {"head_on": "head_on", "from_rear": "rear", "from_side": "side"}
        way = next((sense for sense in ways if clause.meant(sense)), None)
        if way and claim.keys:
            claim.keys["ram_by"] = ways[way]
        return claim

    def _driven_into(self, clause: Clause) -> Term | None:
        """«Даю Коту в бок», "I swerve into Nova"."""
        rivals = self._objects(clause, clause.terms[0])
        verb = next((term for term in clause.terms if term.verb), None)
        if (
            rivals
            and (verb or clause.foreign <= 1)
            and not clause.first("idle", "overtake", "settle", "lane")
        ):
            for term in clause.all("from_side", "from_rear", "head_on"):
                if " " in term.text or term.text in ("бортом", "боком"):
                    return verb or term
        for term in clause.terms if rivals and not clause.first("idle", "settle") else ():
            # «Ткнул Кота бампером», «Кота — в отбойник»
            with_body = term.means("body") and term.has("ablt") and verb and verb.has("tran")
            into_wall = term.means("edge") and clause.beside(term, -1).text in ("в", "на")
            into_wall = into_wall and not (verb and verb.has("intr"))
            led = lead_of(clause, rivals[0].term).has("PREP")
            if not led and (with_body or (into_wall and not clause.first("lane", "overtake"))):
                return verb or term
        mover = clause.first("move", "change_lane", "drive", "wheel", "utmost")
        into = [r.term for r in rivals if lead_of(clause, r.term).text in ("в", "into")]
        before = clause.neighbour(-1)
        if into and not mover and clause.verbless and clause.opener.means("and") and before:
            # «+2 и в Кота»
            driving = any(t.signed or t.means("pedal", "faster", "speed") for t in before.terms)
            armed = clause.sentence.has("fire", "weapon")
            return lead_of(clause, into[0]) if driving and not armed else None
        return mover if into else None

    def _block(self, clause: Clause) -> Claim | None:
        action = next((term for term in clause.all("block") if _is_action(clause, term)), None)
        if action is None:
            action = clause.first("hinder") or _in_front(clause)
            if not action or action.has("PRTF", "ADJF") or not self._objects(clause, action):
                return None
        claim = self._aimed("block", "block", clause, action)
        claim.loose = action.means("hinder")
        return claim

    def _follow(self, clause: Clause) -> Claim | None:
        if clause.first("block", "hinder", "shed") or _followed(clause):
            return None
        named, speed = self.named(clause), clause.first("speed")
        action = clause.first("match") or (clause.first("same") if speed and named else None)
        if speed and not action and named and clause.first("keep", "drive"):
            after = clause.beside(speed, 1)
            action = speed if after.mention or after.text == "как" else None
        if speed and not action and clause.beside(speed, -1).means("he", "she"):
            action = speed if clause.first("keep", "drive", "by") else None
        tail = clause.first("tail") or _behind(clause)
        if tail and (claim := self._aimed("follow", "tail", clause, tail)):
            claim.loose = not tail.means("tail") and not clause.first("settle")
            if claim.keys or claim.denied or (clause.voice >= Voice.SAID and clause.verb):
                return claim
        if action and (self._objects(clause, action) or (speed and clause.first("someone"))):
            claim = self._aimed("follow", "match", clause, action)
            claim.loose = not speed
            return claim
        return None

    def _fire(self, clause: Clause) -> Claim | None:
        action = next((term for term in clause.all("fire") if _is_action(clause, term)), None)
        loose = False
        if action is None:
            action = self._weapon(clause)
            loose = not clause.first("weapon", "fire")
        if action is None:
            return None
        claim = self._aimed("fire", "fire", clause, action)
        claim.loose = loose
        if claim.keys:
            claim.keys |= _manner(clause, claim)
        return claim

    def _weapon(self, clause: Clause) -> Term | None:
        """Fire that is told with no verb of shooting: «ракетой по Осе», «второй — по Коту»."""
        action = clause.first("weapon", "shower", "fire")
        before = clause.neighbour(-1)
        terse = clause.foreign <= clause.terms[0].means("at")
        if not action and clause.verbless and terse and not clause.first(*TOPICS, "hit"):
            earlier = clause.sentence.clauses[: clause.sentence.clauses.index(clause)]
            fired = [t.used for c in earlier for t in c.all("weapon", "fire") if not t.denied]
            if any(fired) and before and (before.first("weapon", "fire") or self.named(before)):
                action = next((r.term for r in self.named(clause) if not r.term.used), None)
            elif clause.first("target") or clause.terms[0].text == "по":
                unused = [r.term for r in self.named(clause) if not r.term.used]
                action = unused[0] if unused and not self._has_lone_ram() else None
            return action
        ready = before.meant("weapon") if before and before.voice else None
        armed = ready and not ready.used and clause.first("throw")
        if not action and before and (armed or before.subject.means("weapon")):
            # «Ракета сорвалась и понеслась к Осе», «развернул турель и всадил в Кота»
            if clause.subject.spans:
                return None
            return next((r.term for r in self.named(clause) if towards(clause, r.term)), None)
        lead = clause.beside(action, -1).text if action else ""
        if not action or lead in ("от", "после", "from") or (lead == "под" and clause.verb):
            return None
        rivals = self._objects(clause, action)
        if action.denied:
            return action
        if not rivals:
            alone = clause.bare and clause.voice >= Voice.SAID and action.means("weapon")
            aimed = clause.first("at") and (clause.foreign <= 2 and clause.verbless)
            vague = clause.first("someone") or (aimed and Zone.SET_APART in clause.zone)
            return action if (alone and self._elsewhere(clause)) or vague else None
        given = action.has("ablt") or any(term.text in ("из", "with") for term in clause.terms)
        owned = clause.beside(action, 1) is rivals[0].term and rivals[0].term.text[-1] in "аыий"
        mention = rivals[0].term.mention
        first = rivals[0].term.spans < action.spans
        gift = (
            first
            and not (mention and mention.nominative)
            and lead_of(clause, rivals[0].term).text != "у"
        )
        plain = clause.verbless and (clause.bare or gift)
        aimed_at = any(towards(clause, rival.term) for rival in rivals)
        used = given or clause.voice >= Voice.SAID or action.has("accs") or clause.first("throw")
        sent = clause.verb and used and not owned and (given or not clause.first("idle"))
        return action if aimed_at or plain or sent or action.means("shower") else None


def _in_front(clause: Clause) -> Term | None:
    """«Виляю перед Котом, чтобы не обогнал»."""
    passing = (term for near in clause.sentence.clauses for term in near.all("overtake"))
    if clause.first("move", "settle", "keep") and any(term.denied for term in passing):
        return next((term for term in clause.terms if term.text == "перед"), None)
    return None


def _behind(clause: Clause) -> Term | None:
    """«Держусь за Осой»."""
    if not clause.first("behind") or clause.all("behind")[-1].text == "сзади":
        clings = clause.first("at", "behind") and any(t.mention for t in clause.terms)
        return clause.first("settle") if clings and not clause.first("edge", "lane") else None
    behind = clause.all("behind")[-1]
    if clause.first("left", "right") and clause.all("behind")[0].text == "вслед":
        return None  # «Вслед за Котом ухожу влево»
    after = clause.beside(behind, 1)
    rival = after.mention or after.means("he", "she", "you", "car", "body", "someone")
    going = clause.first("keep", "drive", "change_lane", "move")
    placed = behind.text == "позади" and clause.bare and clause.voice == Voice.SET_APART
    return behind if rival and (going or placed or clause.first("settle")) else None


def _manner(clause: Clause, claim: Claim) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    if Zone.PRIVATE in clause.zone or clause.sentence.has("secretly"):
        keys["secret"] = True
    counts = (t for t in clause.terms if t.number and clause.beside(t, 1).means("weapon"))
    if (count := next(counts, None)) and len(claim.keys["fire"]) == 1:
        keys["guns"] = {claim.keys["fire"][0]: abs(count.number or 0)}
        count.used = True
    return keys


def _is_action(clause: Clause, term: Term) -> bool:
    """A verb is; a noun is in «таран Осы» and «иду на таран», but not in «жду тарана»."""
    before = clause.beside(term, -1)
    if term.has("PRTF", "PRTS", "ADJF"):
        return False
    if term.has("LATN"):
        owned = before.means("he", "she", "from") or (
            before.mention and before is not clause.subject
        )
        return not owned and not (before.text == "under" or clause.first("dodge"))
    if term.verb or term.denied:
        return True
    lead = clause.beside(before, -1) if before.has("ADJF") or before.means("he", "she") else before
    if lead.means("from", "after") or lead.text in (
        "под",
        "к",
        "как",
        "при",
        "о",
        "об",
        "про",
        "за",
    ):
        return False
    verbs = [other for other in clause.terms if other.verb]
    if term is clause.subject or (before.text in ("его", "ее", "их") and not term.has("ablt")):
        return False
    if not verbs:
        named = any(other.mention and other.mention.nominative for other in clause.terms)
        return clause.foreign <= (clause.voice >= Voice.SAID or named) or bool(clause.first("at"))
    by_means = term.has("ablt") and clause.voice >= Voice.SAID
    return by_means or any(verb.means(*_LIGHT_VERBS, "throw", "hit") for verb in verbs)


def _followed(clause: Clause) -> bool:
    """«На хвосте Крот», «у меня на хвосте»."""
    names = [t.mention for t in clause.terms if t.mention and t is not clause.subject]
    mine = any(term.text in ("меня", "мне", "мной", "my", "me") for term in clause.terms)
    russian = not any(term.has("LATN") for term in clause.terms)
    standing = russian and clause.verbless and clause.first("tail") and not clause.first("heading")
    return bool(
        (mine and clause.first("tail", "behind"))
        or (standing and any(name.nominative for name in names) and not clause.bare)
    )
