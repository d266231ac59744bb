"""What importing each character of a file would do in one campaign, for one member."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace

from campaigns.models import Membership
from campaigns.text import fold
from characters.access import controls, known_characters
from characters.field_permissions import permitted_sheet
from characters.importing.reading import Draft
from characters.models import Character
from characters.selectors.sheets import sheet_of, with_lines
from characters.sheet import POINTS, POINTS_LEFT, STATE_OF_PLAY, Sheet
from characters.snapshot import with_points_following

ADD, UPDATE, KEEP_BOTH, SKIP = "add", "update", "both", "skip"


@dataclass(frozen=True, slots=True)
class Update:
    character: Character
    sheet: Sheet
    """What the file gives, with the state of play as it is in the campaign."""
    sheet_with_files_play: Sheet
    changed: list[str]
    withheld: list[str]

    @property
    def play_in_file(self) -> dict[str, int]:
        """The numbers of play on which the file and the campaign disagree, as in the file."""
        in_file = self.sheet_with_files_play
        return {field: getattr(in_file, field) for field in _differences(self.sheet, in_file)}

    @property
    def choice(self) -> str:
        """The form value holds the character's id, so it cannot update one that was not shown."""
        return f"{UPDATE}-{self.character.pk}"


@dataclass(frozen=True, slots=True)
class Offer:
    draft: Draft
    is_playable: bool
    """Whether the campaign uses its rule set."""
    sheet: Sheet
    """The sheet as it would be stored for a new character."""
    withheld: list[str]
    """The fields that the file sets and this member may not."""
    is_name_taken: bool
    update: Update | None

    @property
    def choices(self) -> list[str]:
        if not self.is_playable:
            return [SKIP]
        if not self.is_name_taken:
            return [ADD, SKIP]
        return [*([self.update.choice] if self.update else []), KEEP_BOTH, SKIP]


def offers_for(member: Membership, drafts: Sequence[Draft]) -> list[Offer]:
    """Namesakes in the file are paired, in order, with those in play that the member controls."""
    in_play = known_characters(member).filter(retired_at=None).order_by("pk")
    names = {fold(draft.sheet.name) for draft in drafts}
    same = [pk for pk, name in in_play.values_list("pk", "name") if fold(name) in names]
    taken = set()
    own: dict[tuple[str, str], list[Character]] = defaultdict(list)
    for character in with_lines(in_play.filter(pk__in=same)):
        taken.add(fold(character.name))
        if controls(member, character):
            own[fold(character.name), character.ruleset].append(character)

    offers = []
    for draft in drafts:
        name, ruleset = fold(draft.sheet.name), draft.sheet.ruleset
        namesakes = own[name, ruleset]
        update = _update(member, namesakes.pop(0), draft) if namesakes else None
        sheet, withheld = permitted_sheet(member, None, draft.sheet)
        is_playable = ruleset in member.campaign.rulesets
        offers.append(Offer(draft, is_playable, sheet, withheld, name in taken, update))
    return offers


def _update(member: Membership, character: Character, draft: Draft) -> Update:
    stored = sheet_of(character)
    # Only the GM's own hand moves a character on or off stage.
    given = {field: getattr(draft.sheet, field) for field in draft.given - {"off_stage"}}
    if "weapons" in given and not draft.gives_weapon_abilities:
        held = {fold(weapon.name): weapon.abilities for weapon in stored.weapons}
        given["weapons"] = tuple(
            replace(weapon, abilities=held.get(fold(weapon.name)) or weapon.abilities)
            for weapon in draft.sheet.weapons
        )
    permitted, withheld = permitted_sheet(member, character, replace(stored, **given))
    in_play = {field: getattr(stored, field) for field in STATE_OF_PLAY}
    if character.is_carnevale:
        starting = {points: getattr(permitted, points) for points in POINTS}
        following = with_points_following(asdict(stored), starting)
        in_play |= {left: following[left] for left in POINTS_LEFT}
    sheet = replace(permitted, **in_play)
    in_file = {field: getattr(permitted, field) for field in in_play.keys() & given.keys()}
    return Update(
        character,
        sheet,
        sheet_with_files_play=replace(sheet, **in_file),
        changed=_differences(stored, sheet),
        withheld=withheld,
    )


def _differences(one: Sheet, other: Sheet) -> list[str]:
    return [f.name for f in fields(Sheet) if getattr(one, f.name) != getattr(other, f.name)]
