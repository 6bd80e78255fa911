// The page's script. It sends forms and shows the HTML that comes back, and knows no rule, sum or word.
//
// A form with an `id` keeps what is typed, as a draft, until it is applied. It also sends the draft's fields that are
// not on the page. `data-into` names the element for the answer, which is otherwise the dialog. A form with
// `data-instant` is sent at each change, and one with `data-live` also when it is drawn. On a button, `data-post` posts
// its `data-fields`, `data-set` sets fields of its form, and `data-forget` drops a draft. `BUTTONS` has the rest.

const TYPING_PAUSE = 200;
const PULSE = 2000;
const TIME_TO_SAVE = 600_000;

/** @typedef {Record<string, string[]>} Draft */
/** @typedef {{notice?: string, go?: string, forget?: string}} Instruction */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
const frame = () => /** @type {HTMLElement | null} */ (document.querySelector(".frame"))?.dataset ?? {};

/**
 * Doubles the backslashes in the fields' names. A browser sends them bare, and Werkzeug reads them as escapes.
 * @param {FormData} fields
 */
function escaped(fields) {
  const body = new FormData();
  for (const [name, value] of fields) body.append(name.replaceAll("\\", "\\\\"), value);
  return body;
}

/**
 * Every request goes through here. In the app as one file there is no server, and host.js answers.
 * @param {string} path
 * @param {FormData} [body]
 */
function ask(path, body) {
  const { answerInThePage } = /** @type {{answerInThePage?: typeof fetch}} */ (globalThis);
  const options = body ? { method: "POST", body: escaped(body), keepalive: path === "/leave" } : {};
  return (answerInThePage ?? fetch)(`.${path}`, options);
}

// What was typed in a form that has an id is its draft. It outlives a reload, until the change is applied.

/** @param {string} id */
const draftKey = (id) => JSON.stringify([frame().campaign, id]);
/** @type {(id: string) => Draft} */
const draftOf = (id) => JSON.parse(sessionStorage.getItem(draftKey(id)) ?? "{}");
// A field named "id" or "action" would hide the form's own property.
/** @param {HTMLFormElement | null | undefined} form */
const idOf = (form) => form?.getAttribute("id") ?? "";

/** @type {(id: string, fields: Draft) => void} */
function keep(id, fields) {
  if (id) sessionStorage.setItem(draftKey(id), JSON.stringify({ ...draftOf(id), ...fields }));
}

/** @param {HTMLFormElement} form */
const fieldsOf = (form) =>
  /** @type {Field[]} */ ([...form.elements].filter((each) => each.matches("[name]:not(button)")));

/** @param {HTMLFormElement} form */
function restore(form, draft = draftOf(idOf(form))) {
  for (const field of fieldsOf(form).filter(({ name }) => Object.hasOwn(draft, name))) {
    const values = draft[field.name];
    if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) {
      field.checked = values.includes(field.value);
    } else if (field.value !== values[0]) {
      field.value = values[0] ?? "";
    }
  }
}

/**
 * Replaces what an element holds, and keeps the drafts, the focus, the scrolling and the open details.
 * @param {HTMLElement} target
 * @param {string} html
 */
function fill(target, html) {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const { id, name, value, selectionStart, selectionEnd } = focused;
  const formId = idOf(focused.form);
  const details = [...target.querySelectorAll("details[id]")].map((each) => [each.id, each.hasAttribute("open")]);
  const scrolled = [...target.querySelectorAll(".scrolling[id]")].map(({ id, scrollLeft, scrollTop }) => ({
    id,
    scrollLeft,
    scrollTop,
  }));
  target.innerHTML = html;
  for (const form of document.forms) restore(form);
  for (const [id, isOpen] of details) byId(String(id))?.toggleAttribute("open", Boolean(isOpen));
  for (const { id, scrollLeft, scrollTop } of scrolled) byId(id)?.scrollTo(scrollLeft, scrollTop);
  if (focused.isConnected) return;
  const form = document.forms.namedItem(formId);
  const namesakes = form ? fieldsOf(form).filter((field) => field.name === name) : [];
  const same = byId(id) ?? namesakes.find((field) => field.value === value) ?? namesakes[0];
  same?.focus({ preventScroll: true });
  if (selectionStart != null) /** @type {HTMLInputElement} */ (same)?.setSelectionRange?.(selectionStart, selectionEnd);
}

// Requests go one at a time. A newer one for the same element takes the place of one that still waits.

/** @type {Map<string, symbol>} */
const wanted = new Map();
// An upload or a write goes ahead, and its answer is shown, whatever the GM does next.
/** @type {(path: string, body?: FormData) => boolean} */
const isOwed = (path, body) => path === "/apply" || [...(body?.values() ?? [])].some((each) => each instanceof File);
let queue = Promise.resolve();

/** @type {(into: string, work: (isWanted: () => boolean) => Promise<void>, delay?: number) => void} */
function enqueue(into, work, delay = 0) {
  const ticket = Symbol(into);
  const isWanted = () => wanted.get(into) === ticket;
  const run = async () => {
    try {
      await work(isWanted);
    } finally {
      if (isWanted()) wanted.delete(into);
      byId("progress").replaceChildren();
      document.body.ariaBusy = String(wanted.size > 0);
    }
  };
  wanted.set(into, ticket);
  document.body.ariaBusy = "true";
  setTimeout(() => {
    queue = queue.then(run).catch(reportError);
  }, delay);
}

/** @type {(path: string, body?: FormData) => Promise<Response | undefined>} */
async function askOrTellItEnded(path, body) {
  const response = await ask(path, body).catch(() => undefined);
  byId("ended").hidden = response !== undefined;
  return response;
}

/** @param {FormData} body */
const bytesIn = (body) => [...body.values()].reduce((sum, each) => sum + (each instanceof File ? each.size : 0), 0);

/** @type {(path: string, into: string, body?: FormData, delay?: number) => void} */
function request(path, into, body, delay) {
  // Far past the limit, the server would refuse in words of its own, and a worker would run out of memory.
  if (body && bytesIn(body) > Number(frame().mostBytes)) return request("/too-large", "dialog", new FormData());
  body?.set("_campaign", frame().campaign ?? "");
  enqueue(
    into,
    async (isWanted) => {
      if (!isWanted() && !isOwed(path, body)) return;
      // A long job answers with its progress, and goes on when it is asked again. So cancelling is not asking.
      let response = await askOrTellItEnded(path, body);
      while (response?.status === 202 && isWanted()) {
        showProgress(await response.text());
        if (into === "dialog") dialog.close(); // it would keep the Cancel button out of reach
        response = await askOrTellItEnded(path, body);
      }
      if (!response && path === "/apply") dialog.close(); // none of its buttons works any more
      if (response && (isWanted() || isOwed(path, body))) await show(response, into);
    },
    delay,
  );
}

/**
 * Leaves the Cancel button in place, since a click is lost if its button is replaced half way.
 * @param {string} html
 */
function showProgress(html) {
  const bar = new DOMParser().parseFromString(html, "text/html").getElementById("progress-bar");
  if (bar && byId("progress-bar")) byId("progress-bar").replaceWith(bar);
  else fill(byId("progress"), html);
}

/** @type {(response: Response, into: string) => Promise<void>} */
async function show(response, into) {
  const attachment = response.headers.get("Content-Disposition");
  if (attachment) {
    save(await response.blob(), attachment);
    dialog.close();
    if (response.headers.has("X-Redraw")) draw();
  } else if (response.headers.get("Content-Type") === "application/json") {
    follow(await response.json());
  } else if (into === "place") {
    showPlace(await response.text());
  } else if (into === "dialog") {
    fill(dialog, await response.text());
    dialog.showModal();
    /** @type {HTMLElement} */ (dialog.querySelector("[autofocus]") ?? dialog.querySelector(".body"))?.focus();
  } else if (byId(into)) {
    fill(byId(into), await response.text());
    // A screen reader tells only of changes within an element that was there before.
    byId("announced").textContent = byId(into).querySelector("[data-announce]")?.textContent ?? "";
  }
}

/** @type {(file: Blob, disposition: string) => void} */
function save(file, disposition) {
  const encoded = disposition.match(/filename\*=UTF-8''(.*)/)?.[1];
  const download = encoded ? decodeURIComponent(encoded) : disposition.replace(/.*?filename="?|"$/g, "");
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE); // or the page would hold each download until it closes
}

/** @param {Instruction} instruction */
function follow({ notice, go, forget }) {
  if (forget) sessionStorage.removeItem(draftKey(forget));
  if (notice) fill(byId("notice"), notice);
  if (go && location.hash !== `#${go}`) history[location.hash ? "pushState" : "replaceState"](null, "", `#${go}`);
  dialog.close();
  draw();
}

let drawnAt = "";
const draw = () => request(location.hash.slice(1) || "/home", "place");

/** @param {string} html */
function showPlace(html) {
  const { lang, campaign } = frame();
  fill(byId("place"), html);
  if (lang && lang !== frame().lang) byId("notice").replaceChildren();
  // Another tab has opened another campaign, whose files the dialog's fields would be taken for.
  if (campaign !== frame().campaign) dialog.close();
  document.documentElement.lang = frame().lang ?? "";
  document.title = `${byId("title")?.textContent} · xlrules`;
  if (drawnAt && drawnAt !== location.hash) {
    scrollTo(0, 0);
    byId("title")?.focus({ preventScroll: true });
  }
  drawnAt = location.hash;
  for (const form of document.forms) if (form.hasAttribute("data-live")) send(form);
}

/** @type {(fields: Record<string, string | string[]>, body?: FormData) => FormData} */
function withFields(fields, body = new FormData()) {
  for (const [name, values] of Object.entries(fields)) for (const value of [values].flat()) body.append(name, value);
  return body;
}

/** @type {(form: HTMLFormElement, submitter?: HTMLElement | null, delay?: number) => void} */
function send(form, submitter, delay) {
  const own = submitter?.getAttribute("formaction");
  const into = (own ? submitter : form)?.getAttribute("data-into") ?? "dialog";
  // A draft may have fields that are not on the page just now, such as those of another table.
  const shown = new Set(fieldsOf(form).map(({ name }) => name));
  const unseen = Object.entries(draftOf(idOf(form))).filter(([name]) => !shown.has(name));
  const body = withFields(
    { ...Object.fromEntries(unseen), _form: idOf(form), _into: into },
    new FormData(form, submitter),
  );
  request(own ?? form.getAttribute("action") ?? "", into, body, delay);
}

/** @type {(form: HTMLFormElement, delay?: number) => void} */
function changed(form, delay) {
  if (form.matches("[data-live], [data-instant]")) send(form, null, delay);
}

/** A write cannot be cancelled, so the dialog stops offering that. The answer closes or replaces it. */
function showWriting() {
  for (const button of dialog.querySelectorAll("button")) button.disabled = true;
  for (const hint of dialog.querySelectorAll("[data-writing]")) hint.textContent = hint.getAttribute("data-writing");
}

/** What a button does, by its attribute. @type {Record<string, (button: HTMLButtonElement, value: string) => void>} */
const BUTTONS = {
  post(button, path) {
    if (wanted.has("dialog")) return; // a double click
    const body = withFields(JSON.parse(button.dataset.fields ?? "{}"));
    body.set("_into", "dialog");
    if (path === "/apply") showWriting();
    request(path, "dialog", body);
  },
  set({ form }, fields) {
    if (!form) return;
    keep(idOf(form), JSON.parse(fields));
    restore(form, JSON.parse(fields));
    changed(form);
  },
  forget: (_, id) => follow({ forget: id }),
  focus: (_, id) => byId(id).focus(),
  cancel: () => wanted.clear(),
  close: () => dialog.close(),
  dismiss: () => byId("notice").replaceChildren(),
  print: () => print(),
};

addEventListener("click", ({ target, detail: clicks }) => {
  const button = target instanceof Element && target.closest("button");
  // A quick preview puts Apply under the second half of the double click that asked for it.
  if (button && button.dataset.post === "/apply" && clicks > 1) return;
  for (const [name, value] of Object.entries(button ? button.dataset : {})) {
    if (button && Object.hasOwn(BUTTONS, name)) BUTTONS[name](button, value ?? "");
  }
  if (target instanceof Element && target.closest("a")) dialog.close();
});

addEventListener("submit", (event) => {
  event.preventDefault();
  if (!wanted.has("dialog")) send(/** @type {HTMLFormElement} */ (event.target), event.submitter);
});

addEventListener("input", ({ target }) => {
  const field = /** @type {Field} */ (target);
  if (!field.form) return;
  const isFile = field.type === "file";
  if (!isFile) keep(idOf(field.form), { [field.name]: new FormData(field.form).getAll(field.name).map(String) });
  changed(field.form, field.matches("textarea, input:not([type]), [type=text], [type=number]") ? TYPING_PAUSE : 0);
  if (isFile) field.value = ""; // the app has the files now, and the same one may be chosen again
});

// A key that is held down would go on from a field to the Apply of its preview.
dialog.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement) event.preventDefault();
});

/**
 * Takes what is dropped on a place with no zone of its own for returned sheets, which only wait.
 * @type {(files: FileList, hasFolder: boolean) => void}
 */
function dropAsReturned(files, hasFolder) {
  const body = new FormData();
  if (hasFolder) body.set("folder", "yes");
  else for (const file of files) body.append("files", file);
  request("/returned/add", "dialog", body);
}

// A file that is dropped beside the zone would otherwise take the place of the page.
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const files = event.dataTransfer?.files;
  if (!files?.length) return;
  event.preventDefault();
  const zone = (event.target instanceof Element && event.target.closest(".drop")) || document.querySelector(".drop");
  const hasFolder = [...(event.dataTransfer?.items ?? [])].some((item) => item.webkitGetAsEntry()?.isDirectory);
  if (!zone) return dropAsReturned(files, hasFolder);
  zone.querySelector(".not-a-folder")?.toggleAttribute("hidden", !hasFolder);
  const field = zone.querySelector("input");
  if (field && !hasFolder) Object.assign(field, { files }).dispatchEvent(new Event("input", { bubbles: true }));
});

dialog.addEventListener("cancel", (event) => {
  if (wanted.has("dialog") && dialog.querySelector("[data-post='/apply']:disabled")) event.preventDefault();
});
// A closed dialog's forms must not be taken for the place's. The event comes late, when another may have opened.
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

addEventListener("hashchange", () => {
  wanted.clear();
  byId("notice").replaceChildren();
  draw();
});

async function pulse() {
  const stamp = frame().stamp;
  const response = wanted.size || !stamp ? undefined : await askOrTellItEnded(`/pulse?stamp=${stamp}`);
  if (response?.status === 200 && !wanted.size && stamp === frame().stamp) {
    const { notice } = await response.json();
    if (notice) fill(byId("notice"), notice);
    draw();
  }
}

setInterval(pulse, PULSE);
addEventListener("focus", pulse);
addEventListener("pagehide", () => ask("/leave", new FormData()));
draw();
