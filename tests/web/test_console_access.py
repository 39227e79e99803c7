"""Who may use the console."""


def test_only_the_consoles_own_page_can_act(console, prefect):
    start = "/console/sources/federal/steps/ingest-bills"
    for origin in (None, "null", "http://elsewhere.test", "http://127.0.0.1:8001", "http://["):
        assert console.post(start, headers={"Origin": origin} if origin else {}).status_code == 403
    rebound = {"Host": "elsewhere.test:8000", "Origin": "http://elsewhere.test:8000"}
    assert console.post(start, headers=rebound).status_code == 403
    assert console.get("/console/", headers=rebound).status_code == 403
    assert console.get("/console/", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 403
    assert console.get(start).status_code in (404, 405)
    assert not prefect.runs


def test_a_password_guards_every_console_route_and_no_public_one(hopper, open_console):
    assert "HOPPER_CONSOLE_PASSWORD" in hopper("serve", "--host", "192.0.2.1", expect=2).err
    console = open_console(HOPPER_CONSOLE_PASSWORD="pass:wörd")
    for path in ("", "staging/", "staging/federal/bill/1", "letters/", "matches/"):
        assert console.get(f"/console/{path}").status_code == 401
    console.act("letters/dismiss", expect=401, letter=1)
    assert console.get("/console/", auth=("me", "wrong")).status_code == 401
    assert console.get("/console/", auth=("me", "pass:wörd"), headers={"Host": "hopper.test"}).status_code == 200
    assert console.get("/api/openapi.json").status_code == 200
    assert open_console(console=False).get("/console/").status_code == 404
