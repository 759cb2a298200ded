// An RNN's gradient beside an LSTM's, on one source.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { significant } from "../../language/format";
import type { Wording } from "../../language/wording";
import { type AnyFault, faultOf } from "../../protocol/faults";
import { useStore, useWording } from "../../state/context";
import { CELLS, type CellGradient } from "../../train/cells";
import { useTraining } from "../../train/session";
import { useSize } from "../../widgets/hooks";
import { Key } from "../../widgets/Legend";
import { lineStyle } from "./line-styles";
import { Plot } from "./Plot";
import { useTokenAxis } from "./TokenAxis";

const nameOf = (t: Wording, { cell, forget }: (typeof CELLS)[number]): string =>
  t.listed([cell.toUpperCase(), cell === "lstm" && t("forget bias {forget}", { forget })]);

/** A share as a percentage, however small it is. */
const percentage = (share = 0): string => `${significant(100 * share, share < 0.995 ? 2 : 3)}%`;

export function CellKeys(): JSX.Element {
  const t = useWording();
  return (
    <>
      {CELLS.map((kind, index) => (
        <Key key={index} kind={`walk ${lineStyle(index)}`} name={nameOf(t, kind)} line />
      ))}
    </>
  );
}

function useCellGradients(): { cells?: CellGradient[]; fault?: AnyFault } {
  const { pairs, compareCells } = useTraining();
  const { tokens, size, seed } = useStore().param;
  const [outcome, setOutcome] = useState<ReturnType<typeof useCellGradients>>({});
  useEffect(() => {
    let stale = false;
    setOutcome({});
    compareCells().then(
      (cells) => stale || setOutcome({ cells }),
      (error: unknown) => stale || setOutcome({ fault: faultOf(error) }),
    );
    return () => {
      stale = true;
    };
  }, [pairs.value.corpus, tokens.value, size.value, seed.value]);
  return outcome;
}

function Chart({ cells, tokens }: { cells: CellGradient[]; tokens: string[] }): JSX.Element {
  const t = useWording();
  const [chart, size] = useSize<HTMLDivElement>();
  const below = useTokenAxis(tokens, []);
  return (
    <div class="gradients tall" ref={chart} data-picture>
      {size.width > 0 && (
        <Plot
          title={t("Size of the gradient, if it is 1 at the last state")}
          size={size}
          up="log"
          across={[-0.5, tokens.length - 0.5]}
          below={below}
          lines={cells.map((cell, index) => ({
            kind: lineStyle(index),
            points: cell.shares.map((share, at) => [at, share]),
            tip: ([at, share]) =>
              t("{cell}, at {token}: {share}", {
                cell: nameOf(t, cell),
                token: tokens[at],
                share: significant(share, 3),
              }),
          }))}
        />
      )}
    </div>
  );
}

export function CellGradients(): JSX.Element {
  const t = useWording();
  const { cells, fault } = useCellGradients();
  const [rnn, open] = cells ?? [];
  if (!cells || !rnn || !open) {
    return (
      <p class="empty fill" role={fault ? "alert" : undefined} aria-busy={!cells && !fault}>
        {fault
          ? t.explain(fault)
          : t("An RNN's gradient and an LSTM's are compared here, on the task's pairs.")}
      </p>
    );
  }
  return (
    <>
      <p class="lead" data-picture>
        {t.rich(
          "The gradient travels from right to left. At the first token, {rnn} of it is left in the RNN, and {lstm} in the LSTM whose forget bias is {forget}.",
          {
            rnn: <b data-value="rnn">{percentage(rnn.shares[0])}</b>,
            lstm: <b data-value="lstm">{percentage(open.shares[0])}</b>,
            forget: open.forget,
          },
        )}{" "}
        {t(
          "An LSTM passes the gradient back through its forget gate. A high bias opens that gate. With a bias of 0 the gate is half closed, and the gradient fades there too.",
        )}
      </p>
      <Chart cells={cells} tokens={rnn.tokens} />
      <div class="legends">
        <CellKeys />
        <span class="note">
          {t("Untrained models with one layer, one way, and the first state only.")}
        </span>
      </div>
    </>
  );
}
