"""What `python tests/support/against_release.py` takes for a difference."""

import pytest
from against_release import differences

OLD = {"odds": {"outcomes": {"won": "1/2"}, "positions": 3}, "steps": [{"node": "a", "text": "Go"}]}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"steps": [{"node": "a", "text": "Walk", "further": 1}]}, []),
        ({"odds": {"outcomes": {"won": "1/2"}, "positions": 4}}, []),
        ({"steps": [{"node": "b", "text": "Go"}]}, ['.steps[0].node was "a", and is "b"']),
        ({"steps": [{"node": "a"}]}, [".steps[0].text is missing"]),
        ({"steps": []}, ['.steps was [{"node": "a", "text": "Go"}], and is []']),
        ({"odds": {"outcomes": {"won": "1/2", "lost": "0"}, "positions": 3}}, [".odds.outcomes.lost is new"]),
    ],
)
def test_only_wording_positions_and_further_keys_may_differ(change, expected):
    assert list(differences(OLD, OLD | change)) == expected
