// Calls to the server that served this page.

import { byId } from "./dom.js";

let token = sessionStorage.getItem("token");

function askForToken() {
  const dialog = byId("login");
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true })).then(() => {
    token = byId("token").value.trim().replace(/[^!-~]/g, "");
    sessionStorage.setItem("token", token);
  });
}

async function send(path, request = {}) {
  const headers = { ...request.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`v1/${path}`, { ...request, headers }).catch(() => {
    throw new Error("the server does not answer, or a file has changed; check that gistmill serve is running");
  });
  if (response.status === 401) return askForToken().then(() => send(path, request));
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw new Error(body?.error?.message ?? `the server answered ${response.status}; try again`);
}

export const methods = async () => (await send("methods")).json();

/** Posts the input, which is a `text` and `files`, with the options. */
export function post(path, { text, files }, options) {
  const fields = { ...options, ...(text.trim() && { text: text.toWellFormed?.() ?? text }) };
  if (!files.length) {
    return send(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) });
  }
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  for (const file of files) body.append("file", file);
  return send(path, { method: "POST", body });
}

export const ask = async (...call) => (await post(...call)).json();
