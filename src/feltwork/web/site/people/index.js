/** What other pages show of people. */

export { NoticeBell } from "./bell.js";
export { AccountMenu } from "./menu.js";
export { RatingChange, useRatingChanges } from "./rating.js";
