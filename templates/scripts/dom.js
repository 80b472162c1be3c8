"use strict";
// The scripts of a document are joined into one, in the order that its Python module lists.

const DATA = JSON.parse(document.getElementById("data").textContent);
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  // Strings become text nodes, so nothing that a student wrote is ever parsed as markup.
  for (const child of children.flat(2)) if (child || child === 0) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const tag = (text, kind = "") => html("span", { class: `tag ${kind}` }, text);
const soft = (...children) => html("span", { class: "soft" }, children);

const count = (n, noun, nouns = `${noun}s`) => `${n.toLocaleString("en")} ${n === 1 ? noun : nouns}`;
// Rounded down, so that only a whole match reads as one.
const hundredths = (share) => Math.floor(share * 100 + 1e-6);
const percent = (share) => `${hundredths(share)}%`;
const score = (value) => (hundredths(value) / 100).toFixed(2);
const compare = (x, y) => (x < y ? -1 : x > y ? 1 : 0);
const distinctOf = (items) => [...new Set(items)];
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
