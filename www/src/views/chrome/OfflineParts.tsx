// Which chapters, models and tabs work with no network, while some files are not kept yet.

import { Fragment, type JSX } from "preact";
import type { Phrase } from "../../language/phrases";
import { chapterNumber } from "../../lesson/course";
import { usePage } from "../../page/page";
import { type Parts, partsWithout } from "../../page/parts";
import type { Asset } from "../../protocol/assets";
import { useWording } from "../../state/context";

function List({ title, parts }: { title: Phrase; parts: Parts }): JSX.Element {
  const t = useWording();
  const rows: [Phrase, string[]][] = [
    ["Lesson chapters", parts.chapters.map((each) => String(chapterNumber(each) ?? t(each.title)))],
    ["Models", parts.models],
    ["Tabs and tools", parts.tools.map((name) => t(name))],
  ];
  return (
    <section aria-label={t(title)}>
      <h2>{t(title)}</h2>
      <dl class="facts">
        {rows.map(
          ([name, items]) =>
            items.length > 0 && (
              <div key={name}>
                <dt>{t(name)}</dt>
                <dd>
                  {items.map((item, index) => (
                    <Fragment key={item}>
                      {index > 0 && t(", ")}
                      <span class="unbroken">{item}</span>
                    </Fragment>
                  ))}
                </dd>
              </div>
            ),
        )}
      </dl>
    </section>
  );
}

export function OfflineParts({ missing }: { missing: Asset[] }): JSX.Element {
  const { slides } = usePage().slides.talk;
  const { working, waiting } = partsWithout(
    missing.map(({ url }) => url),
    slides.value,
  );
  return (
    <>
      <List title="Works with no network" parts={working} />
      <List title="Still needs the network" parts={waiting} />
    </>
  );
}
