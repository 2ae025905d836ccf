// Sends each request together with the stored session, and stores the session that comes back.

import { chosenLanguage, storeSession, storedSession } from "./session.js";
import { ask, pageFrom } from "./transport.js";

// Returns the next page, and whether the request was carried out. Throws if no page came.
export async function fetchPage(request, signal) {
  const kept = storedSession();
  const { status, text } = await ask({ ...request, kept, lang: chosenLanguage() }, signal);
  signal.throwIfAborted();
  const page = pageFrom(text, request.url);
  if (status >= 500 || !page.body.dataset.stamp) throw new Error(`status ${status}`);
  // Another tab was quicker, so this answer rests on a session that is gone.
  if (storedSession() !== kept) return fetchPage(request, signal);
  if (page.body.dataset.toKeep) storeSession(page.body.dataset.toKeep);
  delete page.body.dataset.toKeep;
  return { page, isDone: status < 400 };
}

// Saves the answer as a file, and leaves the screen as it is. Throws if no answer came.
export async function download(request, signal) {
  const { status, text } = await ask({ ...request, kept: storedSession() }, signal);
  if (status >= 400) throw new Error(`status ${status}`);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = request.saveAs;
  link.click();
  return {};
}
