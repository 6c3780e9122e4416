import { crazyGames, type CrazyGamesSdk } from './crazygames.js';
import { poki, type PokiSdk } from './poki.js';
import type { Portal } from './portal.js';
import { youTube, type YouTubeSdk } from './youtube.js';

interface Globals {
  readonly PokiSDK?: PokiSdk;
  readonly CrazyGames?: { readonly SDK?: CrazyGamesSdk };
  readonly ytgame?: YouTubeSdk;
}

/** The portal whose script the page has loaded. */
export function findPortal(): Portal | undefined {
  const { PokiSDK, CrazyGames, ytgame } = globalThis as Globals;
  if (ytgame?.IN_PLAYABLES_ENV) return youTube(ytgame);
  if (PokiSDK) return poki(PokiSDK);
  return CrazyGames?.SDK && crazyGames(CrazyGames.SDK);
}
