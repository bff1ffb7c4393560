// The script patches in the HTML that the server sends, sends back what is chosen, and plays effects.
// It knows no rule of any game, and no word of any language.

import { startAddress } from "./address.js";
import { startButtons } from "./buttons.js";
import { startChoosing } from "./choosing.js";
import { drawClock } from "./clock.js";
import { startDevice, updateWakeLock } from "./device.js";
import { startFitting } from "./fitting.js";
import { root } from "./page.js";
import { canSharePictures } from "./picture.js";
import { show, showEnd } from "./showing.js";
import { checkConnection, hasStopped, startSocket } from "./socket.js";
import { startSounds } from "./sounds.js";
import { startTheme } from "./theme.js";
import { startTyping } from "./typing.js";
import { startUploading } from "./uploading.js";

// Nothing moves under a finger: news waits until it lifts, or for a second at most.
let fingerDown = false;
let fingerTimer = 0;
const waitingNews = [];

function onNews(news) {
  if (news.end) return showEnd(news);
  waitingNews.push(news);
  if (!fingerDown) showWaitingNews();
}

function showWaitingNews() {
  fingerDown = false;
  for (const news of waitingNews.splice(0)) if (!hasStopped()) show(news);
}

function holdNews() {
  fingerDown = true;
  clearTimeout(fingerTimer);
  fingerTimer = setTimeout(showWaitingNews, 1000);
}

function onWake() {
  if (document.hidden || hasStopped()) return;
  checkConnection();
  updateWakeLock();
}

// Before anything is drawn, so that a light page never flashes dark.
startTheme();

document.addEventListener("DOMContentLoaded", () => {
  root.toggleAttribute("data-shares", "share" in navigator);
  root.toggleAttribute("data-shares-files", canSharePictures());
  document.addEventListener("pointerdown", holdNews);
  document.addEventListener("pointerup", () => setTimeout(showWaitingNews, 60));
  document.addEventListener("pointercancel", showWaitingNews);
  document.addEventListener("visibilitychange", onWake);
  for (const name of ["pageshow", "online"]) addEventListener(name, onWake);
  startAddress();
  startButtons();
  startChoosing();
  startDevice();
  startFitting();
  startSounds();
  startTyping();
  startUploading();
  setInterval(drawClock, 250);
  startSocket(onNews);
});
