// The input for the tab's model, whichever kind of source that reads.

import type { JSX } from "preact";
import { usePage } from "../../page/page";
import type { InputProps, OwnSources } from "../../sources/view";
import { useSourceView } from "../../sources/views";
import { useStore } from "../../state/context";

function useOwnSources(): OwnSources {
  const { files, work } = usePage();
  return { open: files.open, album: work.album };
}

export function SourceField({ beside }: Pick<InputProps, "beside">): JSX.Element {
  const { Input } = useSourceView(useStore().param.model.value);
  return <Input own={useOwnSources()} beside={beside} />;
}

/** Asks for the file of the source that the link names. */
export function SourceWanted(): JSX.Element | null {
  const { Wanted } = useSourceView(useStore().param.model.value);
  const own = useOwnSources();
  return Wanted ? <Wanted {...own} /> : null;
}
