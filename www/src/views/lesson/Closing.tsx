// The figures of the lesson's last steps: other uses, the papers and the exercises.

import type { JSX } from "preact";
import { writeFragment } from "../../address/fragment";
import { DEFAULTS, type Params, readerSettings } from "../../address/params";
import type { LessonText } from "../../language/phrases";
import { EXERCISES } from "../../lesson/exercises";
import { useStore, useWording } from "../../state/context";

/**
 * Gives a function that makes a link to a starting point, with the reader's settings. It names
 * the present step, so that the lesson goes on from there in a new window too.
 */
function useHref(): (start: Partial<Params>) => string {
  const params = useStore().params.value;
  const settings = { ...readerSettings(params), lesson: params.lesson };
  return (start) => writeFragment({ ...DEFAULTS, ...settings, present: false, ...start });
}

const USES: { name: LessonText; source: string; target: string; start: Partial<Params> }[] = [
  {
    name: "lesson.use.replies",
    source: "Shall we meet at the park on Friday?",
    target: "Yes, Friday at the park suits me.",
    start: { tab: "train", task: "replies" },
  },
  {
    name: "lesson.use.summaries",
    source: "After long talks, the city council has opened a modern library.",
    target: "Council opens library",
    start: { tab: "train", task: "headlines" },
  },
];

export function Uses(): JSX.Element {
  const hrefOf = useHref();
  const t = useWording();
  return (
    <ul class="uses">
      {USES.map(({ name, source, target, start }) => (
        <li key={target}>
          <h3>{t(name)}</h3>
          <div>
            <b class="encoder" lang="en">
              {source}
            </b>
            <span aria-hidden="true">→</span>
            <b class="decoder" lang="en">
              {target}
            </b>
          </div>
          <a href={hrefOf(start)}>{t("Train a toy model on such pairs")}</a>
        </li>
      ))}
    </ul>
  );
}

const PAPERS: [authors: string, title: string, arxiv: string, adds: LessonText][] = [
  [
    "Sutskever, Vinyals and Le, 2014",
    "Sequence to Sequence Learning with Neural Networks",
    "1409.3215",
    "lesson.paper.sutskever",
  ],
  [
    "Cho et al., 2014",
    "Learning Phrase Representations using RNN Encoder-Decoder for Statistical Machine Translation",
    "1406.1078",
    "lesson.paper.cho",
  ],
  [
    "Bahdanau, Cho and Bengio, 2015",
    "Neural Machine Translation by Jointly Learning to Align and Translate",
    "1409.0473",
    "lesson.paper.bahdanau",
  ],
  [
    "Luong, Pham and Manning, 2015",
    "Effective Approaches to Attention-based Neural Machine Translation",
    "1508.04025",
    "lesson.paper.luong",
  ],
  [
    "Xu et al., 2015",
    "Show, Attend and Tell: Neural Image Caption Generation with Visual Attention",
    "1502.03044",
    "lesson.paper.xu",
  ],
  ["Vaswani et al., 2017", "Attention Is All You Need", "1706.03762", "lesson.paper.vaswani"],
];

export function Papers(): JSX.Element {
  const t = useWording();
  return (
    <ol class="papers">
      {PAPERS.map(([authors, title, arxiv, adds]) => (
        <li key={arxiv}>
          <a href={`https://arxiv.org/abs/${arxiv}`} rel="noreferrer" target="_blank" lang="en">
            {title}
          </a>
          <span class="note" lang="en">
            {authors} · arXiv:{arxiv}
          </span>
          {t(adds)}
        </li>
      ))}
    </ol>
  );
}

export function Exercises(): JSX.Element {
  const hrefOf = useHref();
  const t = useWording();
  return (
    <ol class="exercises">
      {EXERCISES.map(({ task, start }, index) => (
        <li key={index}>
          <b>{index + 1}</b>
          <span>{t(task)}</span>
          <a
            class="action"
            href={hrefOf(start)}
            aria-label={t("Start exercise {number}", { number: index + 1 })}
          >
            {t("Start")}
          </a>
        </li>
      ))}
    </ol>
  );
}
