import json
from contextlib import suppress

import pytest
import yaml
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from intents.metadata import manifest
from intents.metadata.catalog import current_catalog
from intents.metadata.documents import DocumentError, read_document
from intents.metadata.manifest import ManifestError
from intents.models import IntentResolver
from realms.models import Realm
from tests.shop.seed import MANIFEST

PAGE = {"name": "new", "title": "New", "program": "url", "object_name": "/new/"}


def refusal(content, *, is_json=False):
    with pytest.raises(ManifestError) as raised:
        manifest.parse(content.encode() if isinstance(content, str) else content, is_json=is_json)
    return str(raised.value)


@pytest.mark.parametrize("kind", ["json", "yaml"])
def test_a_dump_loads_into_an_empty_database_unchanged(shop, tmp_path, kind):
    before, file = current_catalog(), tmp_path / f"dump.{kind}"
    with file.open("w", encoding="utf-8") as stream:
        call_command("dump_intent_metadata", "--format", kind, stdout=stream)
    IntentResolver.objects.all().delete()
    Realm.objects.all().delete()

    call_command("load_intent_metadata", file, verbosity=0)

    assert (current_catalog().resolvers, current_catalog().realms) == (before.resolvers, before.realms)


def test_an_error_names_its_place_and_its_repair_and_changes_nothing(shop, tmp_path):
    def page(**fields):
        return {"resolvers": [{**PAGE, "name": "fine"}, {**PAGE, **fields}]}

    def parameter(**fields):
        return page(parameters=[{"name": "p", "parameter_type": "filter", **fields}])

    def realm(**fields):
        return {"realms": [{"name": "att:x", "model": "shop.customer", **fields}], **page()}

    before, file = current_catalog(), tmp_path / "manifest.json"
    for document, message in [
        (page(program="os.system"), "resolvers[1].program: unknown program 'os.system'; use one of entity_manager"),
        (page(titel="x"), "resolvers[1].titel: there is no such field"),
        (page(name="a\nb"), "resolvers[1].name: a name may hold no control character"),
        (page(name="fine"), "the resolver 'fine' is given twice"),
        (page(constants={"a": "\x00"}), "resolvers[1].constants.a: contains a control character"),
        (page(object_name="javascript:x"), "resolvers[1].object_name: a URL template starts with"),
        (page(object_name="/{x}/"), "nothing fills {x}"),
        (page(program="web_panel"), "no route is named '/new/'"),
        (page(program="work_with", object_name="admin:shop.region"), "no admin is registered as"),
        (page(program="entity_manager", object_name="admin:shop.tag"), "needs the constant `mode`"),
        (page(security={"permission": "shop.fly"}), "resolvers[1].security.permission: unknown permission"),
        (page(security={"transaction_name": "shop.gone"}), "there is no model 'shop.gone'"),
        (page(security={"access": "everyone"}), "resolvers[1].security.access: Input should be 'authenticated'"),
        (parameter(realm="dom:None"), "resolvers[1].parameters[0].realm: unknown realm 'dom:None'; define it"),
        (parameter(realm="att:shop.region"), "shop.region has no scope; register one"),
        (parameter(unit="smoot"), "unknown unit 'smoot'"),
        (realm(model="shop.gone"), "realms[0].model: there is no model"),
        (realm(description_fields=["api_token"]), "realms[0].description_fields: 'api_token' looks like a secret"),
        (realm(description_mapper="courier_by_code_or_name"), "is registered for shop.customer"),
        ({"version": 2}, "version: Input should be 1"),
    ]:
        file.write_text(json.dumps({"version": 1, **document}))
        with pytest.raises(CommandError) as raised:
            call_command("load_intent_metadata", file)
        assert message in str(raised.value)
    with pytest.raises(CommandError, match=r"Cannot read .*missing.yaml"):
        call_command("load_intent_metadata", tmp_path / "missing.yaml")
    assert current_catalog() is before


def test_a_file_reads_the_same_however_it_was_saved():
    text = MANIFEST.read_text("utf-8")
    expected = manifest.parse(text.encode())
    for is_json, source in [(False, text), (True, json.dumps(yaml.safe_load(text), indent=1, ensure_ascii=False))]:
        for encoding in ("utf-8-sig", "utf-16"):
            assert manifest.parse(source.replace("\n", "\r\n").encode(encoding), is_json=is_json) == expected
        assert "UTF-8" in refusal(source.encode("cp1252"), is_json=is_json)


def test_yaml_keeps_words_and_codes_as_written():
    written = "[NO, on, 007, 1.10, 12:30, 2025-03-01, 1_000, 7, -1.5, true, null]"
    expected = ["NO", "on", "007", "1.10", "12:30", "2025-03-01", "1_000", 7, -1.5, True, None]
    assert read_document(written.encode(), is_json=False) == expected
    assert read_document(b"{a: &a {x: 1, y: 1}, b: {<<: *a, y: 2}}", is_json=False)["b"] == {"x": 1, "y": 2}


def test_an_empty_field_is_absent_and_a_text_keeps_its_spelling():
    page = {**PAGE, "title": " 👩\u200d🎨\u00a0Art\n", "examples": None, "security": None}
    realm = {"name": "dom:A", "known_values": [{"value": 1, "description": None}]}
    read = manifest.parse(yaml.safe_dump({"version": "1", "resolvers": [page], "realms": [realm]}).encode())

    assert (read.resolvers[0].title, read.resolvers[0].examples) == ("👩\u200d🎨 Art", ())
    assert read.realms[0].known_values[0].description == "1"


def test_a_broken_file():
    assert "line 3, column 1: the key 'realms' is given twice" in refusal("version: 1\nrealms: []\nrealms: []")
    assert "realms[0]: the key 'name' is given twice" in refusal('{"realms": [{"name": 1, "name": 2}]}', is_json=True)
    assert "line 2, column 1: not JSON" in refusal('{"version":\n}', is_json=True)
    assert "line 2, column 1: not YAML" in refusal("version: 1\n\trealms: []")
    assert "no use for tags" in refusal("version: !!python/object/apply:os.getpid []")
    assert "nothing is anchored" in refusal("realms: &a [*a]")
    assert "the file: expected a mapping" in refusal("")


@pytest.mark.parametrize("is_json", [True, False])
def test_size_and_nesting_at_the_limit_and_one_over(settings, tmp_path, is_json):
    settings.USHER = {"MAX_MANIFEST_SIZE": 100, "MAX_MANIFEST_DEPTH": 4}
    file = tmp_path / ("big.json" if is_json else "big.yaml")
    file.write_text('{"version": 1}'.ljust(101))

    assert manifest.parse(b'{"version": 1}'.ljust(100), is_json=is_json).version == 1
    with pytest.raises(CommandError, match="over 100 bytes"):
        call_command("load_intent_metadata", file)
    assert read_document(b'[{"a": [[1]]}]', is_json=is_json) == [{"a": [[1]]}]
    with pytest.raises(DocumentError, match="over 4 deep"):
        read_document(b'[{"a": [[[]]]}]', is_json=is_json)


def test_bombs_are_refused_before_they_are_built():
    laughs = "a0: &a0 lol\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 20}]\n" for n in range(10))
    ladder = "a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(20))
    assert "with its aliases expanded" in refusal(laughs)
    assert "over 16 deep" in refusal(ladder)
    assert "over 16 deep" in refusal("[" * 200_000, is_json=True)
    assert "over 16 deep" in refusal("- " * 200_000)


@given(st.integers(0, 1400), st.integers(0, 20), st.text("[]{}:,-&*!<|>#'\"\n\t 1a\x00é", max_size=6), st.booleans())
def test_any_damage_gives_a_manifest_or_its_error(at, cut, noise, is_json):
    text = MANIFEST.read_text("utf-8")
    text = json.dumps(read_document(text.encode(), is_json=False)) if is_json else text
    with suppress(ManifestError):
        assert manifest.parse((text[:at] + noise + text[at + cut :]).encode(), is_json=is_json).version == 1


@pytest.mark.parametrize("line", ["\t- name: a", "  - name:\u00a0a", "\u00a0\u00a0- name: a"])
def test_a_tab_or_a_no_break_space_is_named(line):
    with pytest.raises(ManifestError, match="line 3 has a tab or a no-break space"):
        manifest.parse(f"version: 1\nrealms:\n{line}\n    feedback: mapped_value\n".encode())
