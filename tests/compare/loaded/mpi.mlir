// SPEC: MPI/IR/MPIOps.td

func.func @all(%data: memref<16xf32>, %n: i32) {
  %started = mpi.init : !mpi.retval
  %world = mpi.comm_world : !mpi.comm
  %rank = mpi.comm_rank(%world) : i32
  %status, %size = mpi.comm_size(%world) : !mpi.retval, i32
  %half = mpi.comm_split(%world, %n, %rank) : !mpi.comm
  mpi.send(%data, %n, %rank, %half) : memref<16xf32>, i32, i32
  %received = mpi.recv(%data, %n, %rank, %half) : memref<16xf32>, i32, i32 -> !mpi.retval
  %sending = mpi.isend(%data, %n, %rank, %half) : memref<16xf32>, i32, i32 -> !mpi.request
  %receiving = mpi.irecv(%data, %n, %rank, %half) : memref<16xf32>, i32, i32 -> !mpi.request
  mpi.wait(%sending) : !mpi.request
  mpi.allreduce(%data, %data, MPI_SUM, %world) : memref<16xf32>, memref<16xf32>
  mpi.barrier(%world)
  %class = mpi.error_class %received : !mpi.retval
  %fine = mpi.retval_check %class = <MPI_SUCCESS> : i1
  mpi.finalize
  return
}
