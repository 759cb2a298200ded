import type { ComponentChildren, JSX } from "preact";
import { useStore, useWording } from "../state/context";
import { Icon } from "../widgets/Icon";

interface Props {
  name: string;
  /** The figure also covers the side panel. */
  wide?: boolean;
  /** Beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** A figure that is shown in place of the network, with a way back unless it is embedded. */
export function Workspace({ name, wide, tools, children }: Props): JSX.Element {
  const t = useWording();
  const { amend, param } = useStore();
  return (
    <figure class={`card stage workspace ${wide ? "wide" : ""}`} aria-label={name}>
      <header>
        {!param.embed.value && (
          <button
            type="button"
            class="action to-network"
            aria-label={t("Back to the network")}
            onClick={() => amend({ view: "network" })}
          >
            <Icon name="back" /> {t("Network")}
          </button>
        )}
        <h2>{name}</h2>
        {tools}
      </header>
      {children}
    </figure>
  );
}
