// Boards found by searching against wrong solvers, and chosen so that few boards expose them all. Most need nine or
// ten moves. Each exposes many mistakes, and is named for a rare one. L, R, U and D stand for the four moves.
import type { FoundBoards } from '../12100-2048-easy/found-boards.ts';

export const WRONG_MERGES: FoundBoards = {
  'merges a new tile with the next (L)': '4 16 0 0 / 0 8 0 16 / 2 8 8 0 / 64 8 256 128',
  'merges a new tile with the next (R)': '0 0 16 4 / 16 0 8 0 / 0 8 8 2 / 128 256 8 64',
  'merges a new tile with the one before (D)': '2 128 2 64 / 16 128 4 32 / 16 2 32 64 / 32 4 16 2',
  'merges from the wrong end (LR)': '16 8 2 16 / 2 2 2 16 / 2 4 4 16 / 16 4 16 4',
  'merges from the wrong end (UD)': '16 16 16 4 / 2 2 4 16 / 8 2 4 4 / 16 2 2 16',
  'merges only tiles that touch (L)': '8 4 16 0 / 0 16 32 32 / 16 0 2 128 / 2 16 128 128',
  'merges only tiles that touch (R)': '64 128 16 128 / 32 4 16 16 / 8 2 64 64 / 128 64 32 16',
  'merges once in a line (L)': '16 64 4 256 32 / 64 4 256 8 256 / 8 64 4 64 128 / 128 8 64 32 256 / 2 256 256 128 128',
  'merges once in a line (R)': '32 128 256 256 256 / 2 256 64 2 2 / 128 128 256 4 2 / 256 4 2 32 64 / 4 64 32 32 2',
  'merges once in a line (U)': '256 2 2 64 2 / 256 2 4 32 32 / 256 64 256 2 32 / 128 256 128 4 64 / 32 2 128 256 4',
};

export const MISSED_ORDERS: FoundBoards = {
  'makes 11 moves': '8 16 2 2 / 16 4 16 4 / 2 16 8 16 / 16 4 4 16',
  'never plays DDL': '8 16 8 4 / 2 32 8 0 / 8 8 16 8 / 4 0 16 0',
  'never plays DLR': '128 0 16 0 / 256 8 0 0 / 8 8 8 16 / 64 2 0 4',
  'never plays DRL': '2 0 16 2 / 4 16 0 16 / 16 32 0 128 / 0 32 128 128',
  'never plays DRR': '4 0 8 0 / 8 8 16 16 / 16 32 8 0 / 8 2 8 4',
  'never plays LDU': '32 4 128 8 / 8 4 2 16 / 32 4 128 128 / 8 128 4 8',
  'never plays LUD': '8 128 4 8 / 32 4 128 128 / 8 4 2 16 / 32 4 128 8',
  'never plays RDD': '4 8 16 8 / 0 8 32 2 / 8 16 8 8 / 0 16 0 4',
  'never plays RDU': '8 128 4 32 / 16 2 4 8 / 128 128 4 32 / 8 4 128 8',
  'never plays RRU': '8 2 8 4 / 16 32 8 0 / 8 8 16 16 / 4 0 8 0',
  'never plays UDR': '8 4 128 8 / 128 128 4 32 / 16 2 4 8 / 8 128 4 32',
  'never plays ULR': '128 128 32 0 / 128 0 32 16 / 16 0 16 4 / 2 16 0 2',
  'never plays URL': '4 0 2 64 / 16 8 8 8 / 0 0 8 256 / 0 16 0 128',
  'never plays UUL': '4 16 4 2 / 16 4 4 2 / 16 2 16 2 / 16 2 8 16',
  'never plays UUR': '0 16 0 4 / 8 16 8 8 / 0 8 32 2 / 4 8 16 8',
  'never stays on an axis for move 5': '0 16 2 2 / 4 32 4 2 / 32 4 16 32 / 8 64 16 32',
  'never stays on an axis for three moves': '8 2 256 8 / 128 2 16 256 / 16 128 256 4 / 256 4 32 16',
  'never plays DLL': '4 64 32 32 2 / 256 4 2 32 64 / 128 128 256 4 2 / 2 256 64 2 2 / 32 128 256 256 256',
  'never plays LRU': '32 8 0 16 32 / 32 2 0 32 0 / 8 32 0 2 8 / 0 0 0 0 2 / 32 0 32 8 16',
  'never plays LUU': '32 2 128 256 4 / 128 256 128 4 64 / 256 64 256 2 32 / 256 2 4 32 32 / 256 2 2 64 2',
  'never plays RLD': '16 8 32 0 32 / 2 0 0 0 0 / 8 2 0 32 8 / 0 32 0 2 32 / 32 16 0 8 32',
  'never plays RUD': '32 32 8 0 32 / 8 2 32 0 0 / 0 0 0 0 32 / 16 32 2 0 8 / 32 0 8 2 16',
  'never plays URR': '256 256 256 128 32 / 2 2 64 256 4 / 2 4 256 128 128 / 64 32 2 4 256 / 2 32 32 64 4',
};

export const UNSOUND_PRUNINGS: FoundBoards = {
  'gives up after 3 moves without a merge': '512 256 256 256 / 32 4 256 128 / 2 8 4 16 / 64 512 8 4',
  'gives up after 7 moves without a merge': '128 128 32 0 / 0 128 8 64 / 16 0 0 0 / 16 16 2 256',
  'halves the best tile back through the depths, one off (order LUDR)':
    '16 2 8 8 / 64 8 32 128 / 16 128 16 4 / 128 8 32 16',
  'insists on a merge in move 1': '0 16 2 8 / 32 0 4 128 / 32 2 128 0 / 256 0 8 16',
  'insists on a merge in move 7': '64 2 32 512 / 512 8 4 256 / 8 4 256 256 / 4 16 128 256',
};
