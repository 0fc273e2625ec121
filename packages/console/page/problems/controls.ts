import type { Control, Fleet } from '@muruna/control/verdict';
import { type Action, oneOf } from '../actions/action.ts';
import {
  changePace,
  changeTimeout,
  dependencyMenu,
  forceEndpoint,
  forceOpen,
  releaseBreaker,
  switchRetries,
} from '../actions/dependencies.ts';
import { endFault } from '../actions/faults.ts';
import { changeAdmission, switchFeature } from '../actions/inbound.ts';
import { changeLimit, countLocally, lookUpClient, topClients } from '../actions/limits.ts';
import { changeSetting } from '../actions/overrides.ts';

const FOR_DEPENDENCY = { forceOpen, releaseBreaker, stopRetries: switchRetries, changeTimeout, changePace, endFault };

/** What the button for a problem's control opens. */
export function actionsFor(control: Control, fleet: Fleet): Action[] {
  switch (control.kind) {
    case 'allControls':
      return [{ ...dependencyMenu(control.dependency, fleet), label: 'All controls' }];
    case 'forceEndpoint':
      return [forceEndpoint(control.dependency, control.endpoint, control.mode)];
    case 'changeLimit':
      return [changeLimit(control.limit)];
    case 'lookUpClient':
      return [lookUpClient(control.limit)];
    case 'topClients':
      return [topClients(control.limit)];
    case 'lowerLimit':
      return oneOf('Lower a limit', 'Lower a limit', control.limits.map(changeLimit));
    case 'countLocally':
      return oneOf('Count locally', 'Count without Redis', control.limits.map(countLocally));
    case 'changeAdmission':
      return [changeAdmission(control.shed)];
    case 'switchOff':
      return oneOf('Switch off a feature', 'Switch off a feature', control.features.map(switchFeature));
    case 'changeSetting':
      return [changeSetting(fleet, control.path)];
    default:
      return [FOR_DEPENDENCY[control.kind](control.dependency)];
  }
}
