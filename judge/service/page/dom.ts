// All that the page shows is built here, from elements and text nodes. No string is ever parsed as HTML.

export type Child = Node | string | false | null | undefined | Child[];

/** `true` is an attribute without a value, and a function under `onclick` listens for `click`. */
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

function nodesOf(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  return child ? [child] : [];
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren();
  for (const node of nodesOf(children)) parent.append(node);
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  fill(element, children);
  return element;
}

export function button(label: string, onclick: () => unknown, look?: 'primary' | 'quiet'): HTMLButtonElement {
  return h('button', { type: 'button', class: look, onclick }, label);
}

/** Has a screen reader say it, once it is done with what it is saying. */
export function announce(text: string): void {
  const announcer = document.getElementById('announcer')!;
  if (announcer.textContent !== text) announcer.textContent = text;
}
