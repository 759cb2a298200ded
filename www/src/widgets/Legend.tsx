import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Phrase } from "../language/phrases";
import { useWording } from "../state/context";
import { useDisplay } from "./display";
import type { Ramp } from "./ramps";

interface Props {
  name: string;
  ramp: Ramp;
  from: string;
  to: string;
}

export function Legend({ name, ramp, from, to }: Props): JSX.Element {
  const t = useWording();
  const { measure } = useDisplay();
  const id = useId();
  const start = Math.ceil(measure(`${name}  ${from}`, "12px")) + 5;
  const end = start + 44;
  const width = end + 6 + Math.ceil(measure(to, "12px"));
  return (
    <svg
      class="legend"
      width={width}
      height={18}
      role="img"
      aria-label={t("Colours of {name}, from {from} to {to}", { name, from, to })}
    >
      <linearGradient id={id}>
        {ramp.colours.map((colour, index) => (
          <stop key={colour} offset={index / (ramp.colours.length - 1)} stop-color={colour} />
        ))}
      </linearGradient>
      <text y={9}>{name}</text>
      <text x={start - 4} y={9} text-anchor="end">
        {from}
      </text>
      <rect class="frame" x={start} y={4} width={end - start} height={10} fill={`url(#${id})`} />
      <text x={end + 4} y={9}>
        {to}
      </text>
    </svg>
  );
}

export function WeightLegend(): JSX.Element {
  const t = useWording();
  const { weightRamp } = useDisplay();
  return <Legend name={t("weight")} ramp={weightRamp.value} from="0" to="1" />;
}

export function ValueLegend(): JSX.Element {
  const t = useWording();
  const { signedRamp } = useDisplay();
  return <Legend name={t("value")} ramp={signedRamp.value} from="≤−1" to="≥1" />;
}

/** One entry of a legend: a box or a line with the classes `kind`, and what it means. */
export function Key({
  kind,
  line,
  ...words
}: { kind: string; line?: boolean } & ({ name: string } | { phrase: Phrase })): JSX.Element {
  const t = useWording();
  const { measure } = useDisplay();
  const name = "name" in words ? words.name : t(words.phrase);
  return (
    <svg
      class="legend"
      width={28 + Math.ceil(measure(name, "12px"))}
      height={18}
      role="img"
      aria-label={t("Key: {name}", { name })}
    >
      {line ? (
        <path class={kind} d="M1,9h20" />
      ) : (
        <g class={kind}>
          <rect x={1} y={3} width={20} height={12} rx={kind.includes("finished") ? 6 : 3} />
        </g>
      )}
      <text x={26} y={9}>
        {name}
      </text>
    </svg>
  );
}
