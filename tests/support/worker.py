"""Asks the worker of the app as one file directly, as `page.js` does, for tests that are about Python in a browser."""

import base64
import re

_ASK = """async ([path, fields, files]) => {
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    for (const [field, name, data] of files) body.append(field, new File([Uint8Array.fromBase64(data)], name));
    let response;
    do response = await answerInThePage("." + path, { body });
    while (response.status === 202);
    return [response.status, new Uint8Array(await response.arrayBuffer()).toBase64()];
}"""


def post(visitor, path, files=(), **fields):
    """Gives the answer's bytes. Each of the `files` is a field, a name and its contents."""
    encoded = [(field, name, base64.b64encode(data).decode()) for field, name, data in files]
    status, text = visitor.page.evaluate(_ASK, [path, fields, encoded])
    answer = base64.b64decode(text)
    assert status == 200 and b"too much for the browser" not in answer and b"xlrules failed" not in answer, answer
    return answer


def post_and_apply(visitor, path, **fields):
    """Gives the preview."""
    preview = post(visitor, path, **fields).decode()
    offer = re.search(r'"offer": "(\w+)"', preview)
    assert offer, preview
    post(visitor, "/apply", offer=offer[1])
    return preview
