/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
/** The page's entry. `deno task embed` bundles it into `embedded.ts`. */
import { render } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { isSignedIn, SESSION_CHANGED, signIn } from "./api.ts";
import { useCounter } from "./loading.ts";
import { WordsContext, wordsIn } from "./messages.ts";
import { takeLinkKey } from "./place.ts";
import { usePreferences } from "./preferences.ts";
import { Shell } from "./views/shell.tsx";
import { SignIn } from "./views/sign_in.tsx";

function Page() {
  const preferences = usePreferences();
  const words = useMemo(() => wordsIn(preferences.lang), [preferences.lang]);
  const [link, setLink] = useState<"checking" | "old" | "none">("checking");
  const [, redraw] = useCounter();
  useEffect(() => {
    function followLink(): void {
      const key = takeLinkKey();
      if (key) signIn(key).then(() => setLink("none"), () => setLink("old"));
      else setLink("none");
    }
    followLink();
    addEventListener("hashchange", followLink);
    addEventListener(SESSION_CHANGED, () => redraw());
    addEventListener("storage", () => redraw());
  }, []);
  if (link === "checking") return null;
  return (
    <WordsContext.Provider value={words}>
      {isSignedIn()
        ? <Shell preferences={preferences} />
        : <SignIn preferences={preferences} isOldLink={link === "old"} />}
    </WordsContext.Provider>
  );
}

render(<Page />, document.body.appendChild(document.createElement("div")));
