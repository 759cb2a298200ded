// The entry of the wheel's figure.js, which the loader starts once for a window.

import { createEngines } from "../engine/engines";
import type { Channel } from "./channel";
import type { Inbox } from "./inbox";
import { addOwnModel } from "./own-model";
import { platformsOver } from "./platform";
import { createSession, failedSession, type Session } from "./session";
import { createTheme } from "./theme";

/** www/styles/notebook.css, filled in when the wheel is built. */
declare const STYLES: string;

/** Opens one figure. `own` fetches the files of its model, if that is the user's. */
export type Runtime = (channel: Channel, own: Inbox) => Promise<Session>;

/** The package's models share a worker. A model of the user's has its own, which ends with its figure. */
export async function start(files: Inbox): Promise<Runtime> {
  const newPlatform = await platformsOver(files);
  const shared = createEngines(newPlatform());
  const theme = createTheme(STYLES);
  // A notebook that was closed can serve no file, so the figure in use is the one to ask.
  const onUse = (channel: Channel) => () => {
    files.channel = channel;
  };

  return async (channel, inbox) => {
    const { own, lang } = channel.get("_options");
    const common = { channel, theme, onUse: onUse(channel) };
    if (!own) return createSession({ ...common, engines: shared });
    const platform = newPlatform();
    const engines = createEngines(platform);
    try {
      const model = await addOwnModel(own, inbox, engines, newPlatform());
      return createSession({ ...common, engines, model, onClose: platform.close });
    } catch (error) {
      platform.close();
      return failedSession(error, lang);
    }
  };
}
