import { flag, repeated } from "../../../app/plugin/params.ts";
import { integer, TEXT } from "../../../app/plugin/values.ts";
import { say } from "../../../core/diagnostic.ts";
import { WEBHOOK } from "../channels/input.ts";
import { SERVICE } from "../input.ts";

export const SERVE = {
  host: flag(
    say("host DIRECCION", "host ADDRESS"),
    TEXT,
    say("dónde escuchar; 127.0.0.1 si no se dice", "where to listen; 127.0.0.1 unless given"),
  ),
  port: flag(
    say("puerto N", "port N"),
    integer(0, 65535),
    say("8422 si no se dice; con 0, uno libre", "8422 unless given; 0 takes a free one"),
  ),
  hostNames: repeated(flag(
    say("permitir-host NOMBRE", "allow-host NAME"),
    TEXT,
    say("otro nombre por el que se llega, como el de un proxy", "another name that it is reached by, as a proxy's"),
  )),
  ...WEBHOOK,
  ...SERVICE,
};
