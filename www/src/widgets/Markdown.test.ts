import { expect, test } from "vitest";
import { markdownElements } from "./Markdown";

/** An element is written as `tag[content]`, so that it cannot be taken for typed text. */
function outline(node) {
  if (Array.isArray(node)) return node.map(outline).join("");
  if (!node?.props) return node ?? "";
  const { children, href } = node.props;
  if (typeof node.type !== "string") return outline(children);
  return `${node.type}${href ? `@${href}` : ""}[${outline(children)}]`;
}
const shown = (source) => outline(markdownElements(source));

test.each([
  ["**a** *b* `<c>` \\*", "p[strong[a] em[b] code[<c>] *]"],
  ["a\nb\n\n# c", "p[abr[]b]p[b[c]]"],
  ["- a\n- **b**\n\n3. c", "ul[li[a]li[strong[b]]]ol[li[c]]"],
  ["a | b\n--|--\n1 | 2", "table[tbody[tr[th[a]th[b]]tr[td[1]td[2]]]]"],
  ["[paper](https://example.org/a)", "p[a@https://example.org/a[paper]]"],
  ["<eos>\n**ends** it", "p[<eos>br[]strong[ends] it]"],
  ["**注意：**它看**“词”**。", "p[strong[注意：]它看strong[“词”]。]"],
  ["h_1 and s_2, 2 * 3 * 4, a & b", "p[h_1 and s_2, 2 * 3 * 4, a & b]"],
])("%j is drawn", (source, expected) => {
  expect(shown(source)).toBe(expected);
});

test.each([
  "<script>alert(1)</script>",
  '<img src="x" onerror="alert(1)">',
  "<!-- a remark -->",
  "![photo](https://example.org/a.png)",
  "[a](javascript:alert(1))",
  "[a](#text=hallo)",
])("%j stays text", (source) => {
  expect(shown(source)).toBe(`p[${source}]`);
});

test.each([">", "*", "[", "- ", "*a ", "[a]("])(
  "2,000 characters of %j are drawn at once",
  (mark) => {
    const began = performance.now();
    expect(shown(`${mark.repeat(2000 / mark.length)}end`)).toContain("end");
    expect(performance.now() - began).toBeLessThan(1000);
  },
);
