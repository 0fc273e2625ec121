import type { Control, Fleet } from '@muruna/control/verdict';
import { type Action, oneOf } from '../actions/action.ts';
import {
  changePace,
  dependencyMenu,
  forceEndpoint,
  forceOpen,
  releaseBreaker,
  switchRetries,
} from '../actions/dependencies.ts';
import { endFault } from '../actions/faults.ts';
import { changeAdmission } from '../actions/inbound.ts';
import { blockClient, countLocally, topClients } from '../actions/limits.ts';
import { changeSetting, undo } from '../actions/overrides.ts';
import { drain, switchRouteOff } from '../actions/serving.ts';

const FOR_DEPENDENCY = { forceOpen, releaseBreaker, stopRetries: switchRetries, endFault };

/** What the button for a problem's control opens. */
export function actionsFor(control: Control, fleet: Fleet): Action[] {
  switch (control.kind) {
    case 'allControls':
      return [{ ...dependencyMenu(control.dependency, fleet), label: 'All controls' }];
    case 'forceEndpoint':
      return [forceEndpoint(control.dependency, control.endpoint, control.mode)];
    case 'changePace':
      return [changePace(control.dependency, control)];
    case 'blockClient':
      return [blockClient(control.limit, control.client)];
    case 'routeOff':
      return [switchRouteOff(control.route)];
    case 'drain':
      return [drain(control.instance)];
    case 'undo':
      return [undo(control.override, fleet.status.redis)];
    case 'topClients':
      return [topClients(control.limit)];
    case 'countLocally':
      return oneOf('Count locally', 'Count without Redis', control.limits.map(countLocally));
    case 'changeAdmission':
      return [changeAdmission(control.shed)];
    case 'changeSetting':
      return [changeSetting(fleet, control.path)];
    default:
      return [FOR_DEPENDENCY[control.kind](control.dependency)];
  }
}
