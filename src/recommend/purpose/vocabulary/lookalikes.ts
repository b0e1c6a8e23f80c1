import { wordSet } from './lists.ts';

/** Real words that are a slip away from a word of the vocabulary, and must not be mended into it. */
export const LOOKALIKES = wordSet(`
  adapter altar apple arise assembly bet boast boot boring cart cash cat category char chat chick city coach compete
  comprise concert core county covert crap crate cup cute date decade deliver difficulty director distribute dose
  dove drip endure entry evolution exit facet fall fell fellow field fine flake flew fond foster free fund fuzzy gave
  grip hand haunt heel hint host identifier inert insect integrity inventor later lean lost lunch male mere mind
  model modifier mountain movie outrage pare path peak peel peer pill pitch plain plane poll pose press prism prone
  pros pulse pure purse rare raster reactor recipe registry rest retry reward rice rise road rusty save scare scheme
  scrap sell serve sever shoe shop shore silver sing skin slam soft sole sport star state stay steer stick stock
  stripe stud suck tack tale talk tall tape thank theater thin three throughout tide till tired toll tone trail treat
  trick truck tube unite unity unlock validity visa warm warp whose witch wonder worn resolver reactive redux react
  nest next rail scala swagger slack stage trigger prompt mode mocha chai remix vite tenant plugin login begin admin
  origin car cli ide jar mac pod sap tab tag tap war win bud sit fit cell chip delivery ease fish held knew left quit
  quite room slip subset week young cheat dice grid mate paint rent routine overseas danger`);
