// A step's text, with its facts filled in. Its terms and symbols light parts of the picture.

import type { ComponentChildren, DOMAttributes, JSX } from "preact";
import type { Each } from "../../language/language";
import { attempt } from "../../lesson/answers";
import { FACTS } from "../../lesson/facts";
import { GLOSSARY } from "../../lesson/glossary";
import { MARKUP, paragraphs } from "../../lesson/markup";
import { useLesson } from "../../lesson/progress";
import type { Fact, Step, StepData } from "../../lesson/step";
import { useWording } from "../../state/context";
import { Formula } from "../../widgets/Formula";
import { Popup } from "../../widgets/Popup";
import type { NetworkPart } from "../../widgets/shapes";

const SYMBOLS: Record<string, NetworkPart> = {
  x: "source",
  h: "annotation",
  e: "weights",
  α: "weights",
  c: "context",
  s: "state",
  y: "output",
  P: "probability",
};

/**
 * Handlers for a block of prose: a term or symbol under the pointer lights its part of the picture.
 */
export function useLighting(): DOMAttributes<HTMLElement> {
  const { pointed } = useLesson();
  const light = (parts: NetworkPart[] | undefined): void => {
    pointed.value = parts ?? null;
  };
  return {
    onPointerOver({ target }: PointerEvent): void {
      const element = (target as Element).closest("var, [data-term]");
      const part = SYMBOLS[element?.firstChild?.textContent ?? ""];
      light(GLOSSARY[element?.getAttribute("data-term") ?? ""]?.parts ?? (part && [part]));
    },
    onPointerLeave: (): void => light(undefined),
    onFocusIn({ target }: FocusEvent): void {
      const term = (target as Element).closest("[data-term]")?.getAttribute("data-term");
      light(GLOSSARY[term ?? ""]?.parts);
    },
    onFocusOut: (): void => light(undefined),
  };
}

function Term({ id, children }: { id: string; children: string }): JSX.Element {
  const t = useWording();
  const { name, meaning, hue } = GLOSSARY[id] ?? {};
  return (
    <span class={hue ?? "ink"} data-term={id}>
      <Popup class="term" title={name ? t.said(name) : children} button={children}>
        {() => (
          <span>
            <b>{name && t.said(name)}</b>
            <br />
            {meaning && t.said(meaning)}
          </span>
        )}
      </Popup>
    </span>
  );
}

export function FactView({ fact }: { fact: Fact | Each | undefined }): JSX.Element {
  const t = useWording();
  if (fact === undefined) return <span aria-busy="true">…</span>;
  if (typeof fact !== "object") return <span class="fact">{fact}</span>;
  if (!("hue" in fact)) return <span>{t.said(fact)}</span>;
  return <b class={`fact ${fact.hue}`}>{fact.text}</b>;
}

interface Props {
  text: Each;
  step: Step;
  data: StepData;
  /** What the first paragraph starts with. */
  children?: ComponentChildren;
}

export function Prose({ text, step, data, children }: Props): JSX.Element {
  const t = useWording();
  const piece = (part: string, index: number): ComponentChildren => {
    const [, words, term, name] = MARKUP.one.exec(part) ?? [];
    if (words && term)
      return (
        <Term key={index} id={term}>
          {words}
        </Term>
      );
    if (!name) return part.startsWith("{") ? <Formula key={index} source={part} /> : part;
    return (
      <FactView key={index} fact={attempt(() => (step.facts?.[name] ?? FACTS[name])?.(data))} />
    );
  };
  return (
    <>
      {paragraphs(t.said(text)).map((paragraph, index) => (
        <p key={paragraph}>
          {index === 0 && children}
          {paragraph.split(MARKUP.any).map(piece)}
        </p>
      ))}
    </>
  );
}
