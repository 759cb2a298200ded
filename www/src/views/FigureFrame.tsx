// What every embedded figure has: its card, its layout, and a link to the whole page.

import type { ComponentChildren, JSX } from "preact";
import { writeFragment } from "../address/fragment";
import type { Params } from "../address/params";
import { assetUrl } from "../engine/catalogue";
import { useStore, useWording } from "../state/context";

interface Props {
  header: ComponentChildren;
  notices: ComponentChildren;
  legend?: ComponentChildren;
  timeline?: ComponentChildren;
  /** How the whole page's link differs from the figure's. */
  onPage?: Partial<Params>;
  /** Stands in the link's place, where there is no site to open. */
  hint?: ComponentChildren;
  /** The picture. */
  children: ComponentChildren;
}

export function FigureFrame(props: Props): JSX.Element {
  const t = useWording();
  const { params } = useStore();
  const fragment = writeFragment({ ...params.value, embed: false, ...props.onPage });
  return (
    // Slides listen for keys, and must not turn while the reader types.
    // biome-ignore lint/a11y/noStaticElementInteractions: it handles no key.
    <div class="card figure" onKeyDown={(event) => event.stopPropagation()}>
      <header>{props.header}</header>
      <div class="notices">{props.notices}</div>
      {props.children}
      <footer class="legends">
        {props.legend}
        {props.hint ?? (
          <a href={assetUrl(`./${fragment}`)} target="_blank" rel="noreferrer">
            {t("Open in Unrolled")}
          </a>
        )}
      </footer>
      {props.timeline}
    </div>
  );
}
