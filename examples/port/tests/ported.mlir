// RUN: gain-opt %s --split-input-file --verify-diagnostics --canonicalize | FileCheck %s

// CHECK-LABEL: @rules_and_folders
// CHECK-NEXT: %0 = gain.boost %arg0 by 9 dB : <2>
// CHECK-NEXT: %1 = gain.boost %0 by -4 dB : <2>
// CHECK-NEXT: return %1
func.func @rules_and_folders(%x: !gain.signal<2>) -> !gain.signal<2> {
  %0 = gain.boost %x by 3 dB : <2>
  %1 = gain.boost %0 by 6 dB : <2>
  %2 = gain.boost %1 by -4 dB : <2>
  %3 = gain.swap %2 : <2>
  %4 = gain.boost %3 by 0 dB : <2>
  %5 = gain.swap %4 : <2>
  return %5 : !gain.signal<2>
}

// -----

func.func @constraint(%x: !gain.signal<1>) {
  // expected-error@+1 {{must be a stereo signal}}
  %0 = gain.swap %x : <1>
  return
}

// -----

func.func @verifier(%x: !gain.signal<1>) {
  // expected-error@+1 {{goes past 96 dB}}
  %0 = gain.boost %x by 100 dB : <1>
  return
}
