import { CardExamples } from '../cards/card-examples';
import { CardVersions } from '../cards/card-versions';
import { CardsController } from '../cards/cards.controller';
import type { Feature } from '../feature';
import { CompareController } from './compare.controller';
import { ExperimentFacts } from './experiment-facts';
import { ExperimentNames } from './experiment-names';
import { ExperimentStore } from './experiment-store';
import { ExperimentsController } from './experiments.controller';
import { PlannerController } from './planner.controller';
import { PlansController } from './plans.controller';

export const experimentsFeature: Feature = {
  services: [CardVersions, CardExamples, ExperimentStore, ExperimentFacts, ExperimentNames],
  ingest: [PlansController],
  api: [CardsController, ExperimentsController, PlannerController, CompareController],
};
