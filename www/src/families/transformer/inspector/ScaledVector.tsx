import type { JSX } from "preact";
import { dividedBy, divisorOf } from "../../../widgets/divisor";
import { Vector } from "../../../widgets/Vector";

type Props = Omit<Parameters<typeof Vector>[0], "divisor">;

/** A vector under its name, with colours that suit the size of its numbers. */
export function ScaledVector(props: Props): JSX.Element {
  const divisor = divisorOf([props.values]);
  return (
    <div>
      <p class="note">{props.name + dividedBy(divisor)}</p>
      <Vector {...props} divisor={divisor} />
    </div>
  );
}
