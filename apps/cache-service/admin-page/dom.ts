/** Everything on the page is built from these, which set text and never parse it as HTML. */
export type Content = Node | string;

export function byId<Element extends HTMLElement = HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

export function element(tag: string, className: string, ...children: Content[]): HTMLElement {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function code(text: string): HTMLElement {
  return element("code", "", text);
}

export function badge(text: string, tone: "good" | "warn" | "bad" | "" = ""): HTMLElement {
  return element("span", `badge ${tone}`, text);
}

export function button(label: string, className: "danger" | "", onClick: () => void): HTMLElement {
  const node = element("button", className, label);
  node.addEventListener("click", onClick);
  return node;
}

export function buttons(...children: HTMLElement[]): HTMLElement {
  return element("div", "buttons", ...children);
}

export function table(headings: string[], rows: Content[][], whenEmpty: string): HTMLElement {
  if (rows.length === 0) return element("p", "muted", whenEmpty);
  const row = (tag: string, cells: Content[]) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const body = element("tbody", "", ...rows.map((cells) => row("td", cells)));
  return element("div", "scroll", element("table", "", element("thead", "", row("th", headings)), body));
}

/**
 * Makes `parent` show `children`, and keeps the nodes that are already right. A refresh then takes away neither the
 * focus, nor a selection, nor the button under a press. Buttons that look the same in the same place must do the same.
 */
export function patch(parent: Node, ...children: Node[]): void {
  for (const [i, fresh] of children.entries()) {
    const old = parent.childNodes[i];
    if (!old) parent.appendChild(fresh);
    else if (old.cloneNode().isEqualNode(fresh.cloneNode())) patch(old, ...fresh.childNodes);
    else old.replaceWith(fresh);
  }
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}
